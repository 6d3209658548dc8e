import numpy as np

from quizzer.generators.classification_losses.log_bases import name_wrong_bases
from quizzer.generators.kit import Dice, Givens, OpenProbability, Sheet, figure, fill
from quizzer.generators.pictures.losses import on_the_log_loss
from quizzer.maths.logistic import bce


def draw(rng: Dice) -> Givens:
    return {"p": rng.decimal(0.7, 0.995, 0.001)}


def solve(sheet: Sheet, p: OpenProbability) -> None:
    sheet.keep_tiny_values()
    outcomes, twice = np.array([1, 0]), np.array([p, p])
    if_right, if_wrong = losses = bce(outcomes, twice).losses
    sheet.say(
        f"{sheet.scenario.setting} with probability {figure(p, 7)}.",
        "It is scored by binary cross-entropy, with the natural log.",
    )

    sheet.number("if_right", "Loss if that proves true", if_right)
    name_wrong_bases(sheet, if_right)
    sheet.mistake("swapped", if_wrong, "That is -ln(1 - p), the loss if it proves false.")
    sheet.mistake("free", 0, "Being right is not free: any p below 1 loses -ln p.")

    sheet.number("if_wrong", "Loss if it proves false", if_wrong)
    name_wrong_bases(sheet, if_wrong)
    sheet.mistake("swapped", if_right, "That is -ln p; the outcome was given 1 - p.")
    sheet.mistake("no-log", p, "That is the size of the error; the loss is -ln(1 - p).")

    ratio = if_wrong / if_right
    sheet.number(
        "ratio",
        "The second loss is how many times the first?",
        ratio,
        follow=lambda if_right, if_wrong: if_wrong / if_right,
    )
    sheet.mistake("odds", p / (1 - p), "That is the ratio of the probabilities, not of the losses.")
    sheet.mistake("inverted", 1 / ratio, "That is upside down; divide the second by the first.")

    sheet.step("The loss is -ln of the probability given to what really happened.")
    sheet.step("If true", fill("-ln({})", str(p)), if_right)
    sheet.step("If false", fill("-ln(1 - {})", str(p)), if_wrong)
    sheet.step("Ratio", fill("{}/{}", if_wrong, if_right), ratio)
    sheet.step("As p nears 1, the first loss falls to 0 but the second has no ceiling.")
    sheet.picture(on_the_log_loss, outcomes, twice, losses, ["if true", "if false"])
