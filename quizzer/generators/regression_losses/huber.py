import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    mean_of,
    times,
)
from quizzer.generators.pictures.losses import on_the_huber
from quizzer.maths import Array
from quizzer.maths.regression_losses import huber

CONVENTION = "It is e²/2 for a small residual e, and is not divided by δ."


def draw(rng: Dice) -> Givens:
    # δ = 1 hides the leading δ, and δ = 2 makes δ/2 equal 1.
    delta = rng.choice((1.5, 2.5, 3, 4, 5))
    sizes = rng.decimals(2, 0.5, delta - 0.5, 0.5, distinct=True)
    sizes += rng.integers(2, int(delta) + 1, 12, distinct=True)
    return {"residuals": np.multiply(rng.shuffled(sizes), rng.labels(4, (-1, 1))), "delta": delta}


def solve(sheet: Sheet, residuals: Vector, delta: Positive) -> None:
    loss, sizes = huber(residuals, delta), abs(residuals)
    mean = loss.losses.mean()

    def with_tails(tails: Array) -> float:
        return float(np.where(loss.quadratic, loss.losses, tails).mean())

    sheet.say(sheet.scenario.setting, f"Its residuals are {figures(residuals, 7)}.")
    sheet.say(f"Use the Huber loss with δ = {figure(delta, 7)}.", CONVENTION)

    sheet.number("huber", "Mean Huber loss", mean)
    sheet.mistake(
        "all-quadratic",
        with_tails(sizes**2 / 2),
        "You used e²/2 throughout; beyond δ the loss is linear, δ(|e| - δ/2).",
    )
    sheet.mistake(
        "no-offset",
        with_tails(delta * sizes),
        "You used δ|e| beyond δ; it is δ(|e| - δ/2), so that the two pieces meet.",
    )
    sheet.mistake(
        "no-leading-delta",
        with_tails(sizes - delta / 2),
        "You used |e| - δ/2 beyond δ; multiply it by δ, so that the slopes match.",
    )
    sheet.mistake(
        "no-half",
        np.where(loss.quadratic, sizes**2, loss.losses).mean(),
        "You used e² within δ; it is e²/2.",
    )
    sheet.mistake(
        "summed", loss.losses.sum(), "That is the sum; divide by the number of residuals."
    )

    sheet.step("A residual costs e²/2 while |e| ≤ δ, and δ(|e| - δ/2) beyond.")
    for e, quadratic, cost in zip(residuals, loss.quadratic, loss.losses, strict=True):
        if quadratic:
            sheet.step(f"Loss at e = {figure(e)}, within ±δ", fill("{}**2/2", abs(e)), cost)
        else:
            working = fill("{}*({} - {}/2)", delta, abs(e), delta)
            sheet.step(f"Loss at e = {figure(e)}, beyond ±δ", working, cost)
    sheet.step("Mean", mean_of("{}", loss.losses), mean)
    sheet.picture(on_the_huber, residuals, delta)


TWIST = Twist("δ is halved", given="delta", change=times(0.5), part="huber")
