import numpy as np

from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    NonNegative,
    Positive,
    PositiveCount,
    Sheet,
    figure,
    fill,
    require,
)
from quizzer.generators.pictures.descent import schedule
from quizzer.maths.learning_rates import cosine_rate


def draw(rng: Dice) -> Givens:
    eta_max = rng.choice([0.01, 0.02, 0.05, 0.1, 0.2, 0.4])
    span = rng.choice([100, 200, 400, 1000, 2000])
    warmup = rng.choice([0, span // rng.choice([4, 5, 10])])
    t = warmup + span * rng.choice([15, 20, 25, 30, 35, 40, 60, 65, 70, 75, 80]) // 100
    if warmup and rng.chance(0.25):
        t = warmup * rng.randint(1, 4) // 5
    return {
        "eta_max": eta_max,
        "eta_min": round(eta_max * rng.choice([0, 0.01, 0.1, 0.1]), 10),
        "period": warmup + span,
        "t": t,
        "warmup": warmup,
    }


def solve(
    sheet: Sheet,
    eta_max: Positive,
    eta_min: NonNegative,
    period: PositiveCount,
    t: Count,
    warmup: Count = 0,
) -> None:
    require(eta_min <= eta_max, "eta_min is above eta_max. Swap them.")
    require(t <= period, f"t is past the end of the schedule. Give a t of at most {period}.")
    require(warmup < period, f"warmup leaves no steps to anneal. Give one below {period}.")
    rate = cosine_rate(eta_max, eta_min, period, t, warmup)
    peak = f"{figure(eta_max)} at step {warmup:,}"
    sheet.say(
        sheet.scenario.setting,
        f"The learning rate warms up linearly from 0 at step 0 to {peak}."
        if warmup
        else f"The learning rate starts at {peak}, with no warm-up.",
        f"Cosine annealing then lowers it to {figure(eta_min)} at step {period:,}.",
    )
    sheet.picture(schedule, eta_max, eta_min, period, t, warmup)

    sheet.number("eta", f"Learning rate at step {t:,}", rate)
    sheet.mistake(
        "warm-up-ignored",
        cosine_rate(eta_max, eta_min, period, t),
        "You began the cosine at step 0; it begins when the warm-up ends.",
        when=warmup > 0,
    )
    if t < warmup:
        sheet.mistake(
            "whole-run",
            eta_max * t / period,
            "You spread the climb over the whole run; divide by the length of the warm-up.",
        )
        sheet.step("This step is within the warm-up, where the rate climbs in a straight line.")
        sheet.step("Rate", fill("{}*{}/{}", eta_max, t, warmup), rate)
        return

    progress, drop = (t - warmup) / (period - warmup), eta_max - eta_min
    angle = np.pi * progress
    left = (1 + np.cos(angle)) / 2
    for slip, share, explanation in (
        (
            "linear",
            1 - progress,
            "That is a straight-line decay; use (1 + cos(πp))/2 at progress p.",
        ),
        (
            "degrees",
            (1 + np.cos(np.radians(angle))) / 2,
            "You took the angle as degrees; use radians.",
        ),
        ("no-half", 2 * left, "You left out the ½: 1 + cos runs from 2 to 0, so halve it."),
        ("rising", 1 - left, "You used 1 - cos, which rises; the schedule uses 1 + cos."),
    ):
        sheet.mistake(slip, eta_min + drop * share, explanation)
    sheet.mistake(
        "floor-ignored",
        eta_max * left,
        "That anneals to 0; scale only the gap between the two rates, then add the lower.",
        when=eta_max * left < 0.98 * rate,
    )

    sheet.step("At progress p, the share of the drop still to come is (1 + cos(πp))/2.")
    done = fill("({} - {})/({} - {})", t, warmup, period, warmup) if warmup else f"{t}/{period}"
    sheet.step("Progress", done, progress)
    sheet.step("Share, in radians", fill("(1 + cos(pi*{}))/2", progress), left)
    sheet.step("Rate", fill("{} + ({} - {})*{}", eta_min, eta_max, eta_min, left), rate)
