from typing import Annotated

import numpy as np

from quizzer.generators.classification_losses.log_bases import name_wrong_bases
from quizzer.generators.kit import Dice, Givens, NonNegative, Numbers, Sheet, figure, fill

Classes = Annotated[int, Numbers(whole=True, least=2)]


def draw(rng: Dice) -> Givens:
    classes = rng.choice(rng.scenario.sizes)
    share = rng.uniform(1.1, 1.5) if rng.chance(0.5) else rng.uniform(0.4, 0.9)
    return {"classes": classes, "loss": round(share * np.log(classes), 2)}


def solve(sheet: Sheet, classes: Classes, loss: NonNegative | None = None) -> None:
    baseline = np.log(classes)
    sheet.say(
        f"{sheet.scenario.setting} {classes:,} {sheet.scenario.items}.",
        "Its loss is the mean cross-entropy, with the natural log.",
    )

    sheet.number("baseline", "Loss if it gave them all the same probability", baseline)
    name_wrong_bases(sheet, baseline)
    sheet.mistake("no-log", 1 / classes, "That is each one's probability; take -ln of it.")
    sheet.mistake("lost-minus", -baseline, "That is ln(1/C); the loss is minus that, ln C.")
    sheet.mistake(
        "divided-by-classes",
        baseline / classes,
        "You weighted the loss by 1/C; the true class has weight 1.",
    )

    sheet.step("A uniform guess over C classes gives the true one 1/C, so it loses ln C.")
    sheet.step("Baseline", fill("ln({})", classes), baseline)
    if loss is not None:
        beats = loss < baseline
        prompt = f"Does a loss of {figure(loss)} beat that guess?"
        sheet.yes_no("beats", prompt, beats, follow=lambda baseline: loss < baseline)
        sheet.labels(["beat, better", "worse"])
        verdict = "below the baseline, so it beats" if beats else "no lower, so it does not beat"
        sheet.step(f"A loss of {figure(loss)} is {verdict} a uniform guess.")
    sheet.step("An untrained network with small logits should start near the baseline.")
