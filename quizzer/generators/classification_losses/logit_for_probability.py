import numpy as np

from quizzer.generators.classification_losses.log_bases import name_wrong_bases
from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    OpenProbability,
    Sheet,
    ToldAs,
    figure,
    fill,
)
from quizzer.generators.pictures.losses import on_the_sigmoid
from quizzer.maths.logistic import logit, sigmoid


def draw(rng: Dice) -> Givens:
    p = rng.decimal(0.05, 0.95, 0.01)
    return {"p": p, "shift": rng.decimal(0.5, 2.5, 0.5) * (1 if p < 0.5 else -1)}


def solve(sheet: Sheet, p: OpenProbability, shift: Number | None = None) -> None:
    z = logit(p)
    sheet.avoid(abs(z) < 0.3)
    sheet.say(f"{sheet.scenario.setting} Its sigmoid output is {figure(p, 7)}.")

    sheet.number("logit", "The logit z that gives this output", z)
    name_wrong_bases(sheet, z)
    sheet.mistake("log-p", np.log(p), "That is ln p; the logit is the log of the odds p/(1 - p).")
    sheet.mistake("odds", p / (1 - p), "Those are the odds; take their natural log.")
    sheet.mistake("odds-inverted", -z, "Your odds are upside down; put p on top, over 1 - p.")
    sheet.mistake("forwards", sigmoid(p), "You applied the sigmoid to p; you need its inverse.")

    sheet.step("Solving p = 1/(1 + exp(-z)) for z gives the log of the odds, p/(1 - p).")
    sheet.step("z", fill("ln({}/(1 - {}))", str(p), str(p)), z)
    if shift is None:
        sheet.picture(on_the_sigmoid, [z], [f"z = {figure(z)}"])
        return

    change = f"{'falls' if shift < 0 else 'rises'} by {figure(abs(shift))}"
    moved = sigmoid(z + shift)
    sheet.number(
        "moved", f"The output after z {change}", moved, follow=lambda logit: sigmoid(logit + shift)
    )
    sheet.mistake(
        "scaled-p", p * np.exp(shift), "You scaled p by exp of the change; that scales the odds."
    )
    sheet.mistake("wrong-way", sigmoid(z - shift), f"You moved z the wrong way; it {change}.")
    sheet.mistake(
        "complement", 1 - moved, "That is the other class's share; use 1/(1 + exp(-z)), with -z."
    )
    sheet.step("New z", fill("{} + {}", z, shift), z + shift)
    sheet.step("New output", fill("1/(1 + exp({}))", -(z + shift)), moved)
    sheet.step("Adding to a logit multiplies the odds, by e for each unit.")
    sheet.picture(on_the_sigmoid, [z, z + shift], ["before", "after"])


TOLD_AS: ToldAs = {"shift": lambda shift: f"{'rises' if shift > 0 else 'falls'} by {abs(shift)}"}
