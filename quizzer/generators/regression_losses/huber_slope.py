import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    Sheet,
    Vector,
    figure,
    fill,
    indexed,
    mean_of,
    same_length,
)
from quizzer.generators.pictures.losses import on_the_huber_slope
from quizzer.generators.regression_losses.huber import CONVENTION
from quizzer.generators.regression_losses.huber import draw as draw_residuals
from quizzer.maths.regression_losses import huber


def draw(rng: Dice) -> Givens:
    givens = draw_residuals(rng)
    return {**givens, "x": rng.integers(len(givens["residuals"]), 1, 6)}


def solve(sheet: Sheet, residuals: Vector, delta: Positive, x: Vector) -> None:
    same_length(residuals=residuals, x=x)
    loss, n = huber(residuals, delta), len(x)
    gradient = -(loss.slopes @ x) / n

    sheet.say(sheet.scenario.setting, "The model is ŷ = wx + b, and a residual is e = y - ŷ.")
    sheet.table(["Example", *range(1, n + 1)], ["Input x", *x], ["Residual e", *residuals])
    sheet.say(f"Each example's loss ℓ is Huber's, with δ = {figure(delta, 7)}.", CONVENTION)

    uncapped = "You used the slope e throughout; beyond δ it stays at ±δ."
    sheet.vector("slopes", "Slope dℓ/de of each example, in table order", loss.slopes)
    sheet.mistake("not-capped", residuals, uncapped)
    sheet.mistake("signs-lost", abs(loss.slopes), "You lost the signs; a slope has the sign of e.")
    sheet.mistake(
        "unit-tails",
        np.where(loss.quadratic, residuals, np.sign(residuals)),
        "You used ±1 beyond δ, as in MAE; Huber's slope there is ±δ.",
    )
    sheet.mistake(
        "by-prediction", -loss.slopes, "Those are with respect to ŷ; for e, the signs reverse."
    )

    sheet.number(
        "gradient",
        "Derivative of the mean loss with respect to w",
        gradient,
        lambda slopes: -(slopes @ x) / n,
    )
    sheet.mistake("wrong-sign", -gradient, "The sign is reversed: e = y - wx - b, so de/dw is -x.")
    sheet.mistake("not-capped", -(residuals @ x) / n, uncapped)
    sheet.mistake("summed", gradient * n, "That is for the summed loss; divide by n.")

    sheet.step("The slope is e, capped at ±δ. By the chain rule, dℓ/dw = -x·dℓ/de.")
    for number, (e, slope) in enumerate(zip(residuals, loss.slopes, strict=True), 1):
        capped = fill("min({}, {})", e, delta) if e >= 0 else fill("max({}, {})", e, -delta)
        sheet.step(f"Slope at {indexed('e', number)}", capped, slope)
    sheet.step("With respect to w", "-" + mean_of("{}*{}", x, loss.slopes), gradient)
    sheet.step("The cap tames an outlying target, but a large x still pulls hard on w.")
    sheet.picture(on_the_huber_slope, residuals, delta)
