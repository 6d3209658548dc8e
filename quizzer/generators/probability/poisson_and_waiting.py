from math import factorial
from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    OneOf,
    Positive,
    Sheet,
    ToldAs,
    Twist,
    counted,
    figure,
    fill,
    times,
)
from quizzer.generators.probability.counts import count_bars

MEANS = (0.5, 1, 1.5, 2, 3)
TABULATED = (*MEANS, 4, 6)  # The twist doubles the mean.
COUNTS_DRAWN = 9


def draw(rng: Dice) -> Givens:
    gap = rng.choice((2, 4, 6, 10, 12, 20, 30))
    stated_as = rng.choice(("rate", "gap"))
    return {
        "average": gap if stated_as == "gap" else 60 // gap,
        "stated_as": stated_as,
        "minutes": gap * rng.choice(MEANS),
        "k": rng.randint(1, 4),
    }


def solve(
    sheet: Sheet,
    average: Positive,
    stated_as: Annotated[str, OneOf("rate", "gap")],
    minutes: Positive,
    k: Annotated[int, Numbers(whole=True, least=0, most=20)],
) -> None:
    sheet.keep_tiny_values()
    is_rate = stated_as == "rate"
    mean = average * minutes / 60 if is_rate else minutes / average
    exact, none = _poisson_chance(mean, k), np.exp(-mean)
    sheet.avoid(exact < 0.01)

    event, stated = sheet.scenario.event, figure(average, 7)
    sheet.say(
        f"{sheet.scenario.setting} as a Poisson process.",
        f"The rate is {stated} per hour."
        if is_rate
        else f"The mean gap between {event}s is {stated} minutes.",
        f"X counts the {event}s in a window of {figure(minutes, 7)} min that starts now.",
    )
    sheet.table(["x", *TABULATED], ["exp(−x)", *(figure(np.exp(-x), 4) for x in TABULATED)])

    sheet.number("mean", "E[X]", mean)
    sheet.mistake(
        "not-rescaled",
        average,
        "That is the mean for an hour. Scale it to the length of the window.",
        when=is_rate and minutes != 60,
    )
    sheet.mistake(
        "gap-as-rate",
        average * minutes,
        "The rate is one over the mean gap, so divide the window by the gap.",
        when=not is_rate,
    )

    sheet.number(
        "exact",
        f"P(exactly {counted(k, event)})",
        exact,
        follow=lambda mean: _poisson_chance(mean, k),
    )
    sheet.mistake(
        "no-factorial",
        exact * factorial(k),
        "Divide by k!, the factorial of the count.",
        when=k > 1,
    )

    sheet.number(
        "wait",
        f"P(the wait for the next {event} exceeds the window)",
        none,
        follow=lambda mean: np.exp(-mean),
    )
    sheet.mistake(
        "shorter-wait",
        1 - none,
        "That is the probability of a shorter wait. A longer wait means that X = 0.",
    )

    sheet.step("With mean m = rate × time, P(X = k) = exp(−m)·mᵏ/k!.")
    working = fill("{}*{}/60", average, minutes) if is_rate else fill("{}/{}", minutes, average)
    sheet.step("m", working, mean)
    sheet.step(f"P(X = {k})", fill("exp({})*{}**{}/{}", -mean, mean, k, factorial(k)), exact)
    sheet.step("The wait exceeds the window exactly when X = 0.")
    sheet.step("P(X = 0)", fill("exp({})", -mean), none)
    sheet.picture(
        count_bars, np.array([_poisson_chance(mean, j) for j in range(COUNTS_DRAWN)]), [k]
    )


def _poisson_chance(mean: float, k: int) -> float:
    return float(np.exp(-mean) * mean**k / factorial(k))


TOLD_AS: ToldAs = {"stated_as": lambda stated_as: "per hour" if stated_as == "rate" else "mean gap"}
TWIST = Twist("the window is twice as long", given="minutes", change=times(2), part="wait")
