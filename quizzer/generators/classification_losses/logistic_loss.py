import numpy as np

from quizzer.generators.classification_losses.log_bases import name_wrong_bases
from quizzer.generators.kit import Dice, Givens, Number, Sheet, Sign, figure, fill, signed
from quizzer.generators.pictures.losses import logistic_and_hinge
from quizzer.maths.logistic import bce_slope, logistic_loss
from quizzer.maths.margins import hinge


def draw(rng: Dice) -> Givens:
    y = rng.sign()
    # Past 2, rounding 1 + exp(-m) to four figures would spoil its log.
    (margin,) = rng.decimals(1, -3, 2, 0.05, without=[-1, 0, 1])
    return {"y": y, "score": y * margin}


def solve(sheet: Sheet, y: Sign, score: Number) -> None:
    sheet.keep_tiny_values()
    margin = y * score
    loss, slope = logistic_loss(margin), bce_slope(margin, 1)
    hinged = hinge(np.array([y]), np.array([score])).mean
    sheet.say(
        sheet.scenario.setting,
        f"One example has label y = {signed(y)} and score f = {figure(score)}.",
    )
    sheet.say("Its margin is m = y·f. Use the natural log, and the standard, unsquared hinge.")

    sheet.number("logistic", "Logistic loss L", loss)
    sheet.mistake(
        "exponent-sign",
        logistic_loss(-margin),
        "Your exponent has the wrong sign; the loss is ln(1 + exp(-m)), with m = y·f.",
    )
    sheet.mistake("slope-size", -slope, "That is 1/(1 + exp(m)), the slope's size, not the loss.")
    name_wrong_bases(sheet, loss)
    sheet.mistake("exponential", np.exp(-margin), "That is exp(-m); add 1, then take the log.")

    sheet.number("slope", "Its derivative with respect to the margin, dL/dm", slope)
    sheet.mistake("lost-minus", -slope, "The loss falls as m grows, so its slope is negative.")
    sheet.mistake(
        "exponent-sign", -1 - slope, "Your exponent has the wrong sign; use -1/(1 + exp(m))."
    )

    sheet.number("hinge", "Hinge loss on the same example", hinged)
    sheet.mistake(
        "not-clamped", 1 - margin, "A hinge loss is never negative; clamp it at 0.", when=margin > 1
    )
    sheet.mistake(
        "label-ignored",
        max(0, 1 - score),
        "You used 1 - f; multiply the score by its label first.",
        when=y < 0,
    )

    sheet.step("Logistic loss is ln(1 + exp(-m)), with slope -1/(1 + exp(m)).")
    sheet.step("m", fill("{}*{}", y, score), margin)
    sheet.step("L", fill("ln(1 + exp({}))", -margin), loss)
    sheet.step("dL/dm", fill("-1/(1 + exp({}))", margin), slope)
    sheet.step("Hinge", fill("max(0, 1 - {})", margin), hinged)
    sheet.step("Past m = 1 hinge ignores an example; logistic loss never stops pushing.")
    sheet.picture(logistic_and_hinge, margin)
