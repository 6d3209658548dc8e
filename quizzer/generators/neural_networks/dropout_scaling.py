from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Labels,
    Numbers,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    indexed,
    same_length,
    times,
)

Rate = Annotated[float, Numbers(least=0, below=1)]

TWIST = Twist("the dropout rate is halved", given="p", change=times(0.5), part="training")


def draw(rng: Dice) -> Givens:
    p = rng.choice([0.1, 0.2, 0.25, 0.4, 0.5, 0.6])
    scaled = rng.integers(3, 1, 10, distinct=True)
    return {
        "a": [round(each * (1 - p), 10) for each in scaled],
        "mask": rng.labels(3, (0, 1)),
        "p": p,
    }


def solve(sheet: Sheet, a: Vector, mask: Labels, p: Rate) -> None:
    same_length(a=a, mask=mask)
    kept = mask * a
    training = kept / (1 - p)
    sheet.say(
        sheet.scenario.setting,
        f"The activations a = {figures(a, 7)} enter a layer of inverted dropout, which drops",
        f"each unit with probability p = {figure(p, 7)}.",
    )
    sheet.say(f"One training step draws the mask {figures(mask)}, where 1 means keep.")

    sheet.vector("training", "Output in that training step", training)
    sheet.mistake("not-scaled", kept, "You only applied the mask. Also divide by 1 - p.")
    sheet.mistake(
        "divided-by-p",
        kept / p,
        "You divided by p. Divide by the probability of keeping a unit, which is 1 - p.",
        when=p != 0.5,
    )
    sheet.mistake("multiplied", kept * (1 - p), "You multiplied by 1 - p. Divide by it instead.")

    sheet.vector("evaluation", "Output in evaluation mode", a)
    sheet.mistake(
        "scaled-down",
        a * (1 - p),
        "The original dropout scales by 1 - p at evaluation. Inverted dropout changes nothing.",
    )
    sheet.mistake("scaled-up", a / (1 - p), "The division by 1 - p happens only in training.")
    sheet.mistake("masked", kept, "No unit is dropped in evaluation mode.")

    sheet.step("In training, apply the mask and divide by 1 - p, which preserves the mean.")
    for unit, (value, keep, output) in enumerate(zip(a, mask, training, strict=True), start=1):
        sheet.step(indexed("Training h", unit), fill("{}*{}/(1 - {})", keep, value, p), output)
    sheet.step("In evaluation mode, every unit is kept and nothing is rescaled.")
    for unit, value in enumerate(a, start=1):
        sheet.step(indexed("Evaluation h", unit), fill("1*{}", value), value)
