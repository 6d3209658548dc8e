from functools import partial
from typing import Annotated

import numpy as np

from quizzer.generators.classification_losses.log_bases import name_wrong_bases
from quizzer.generators.classification_losses.logits import check_class, class_names
from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    NotTold,
    Numbers,
    OneOf,
    Sheet,
    ToldAs,
    added,
    figures,
    fill,
)
from quizzer.generators.kit.faulty_step import WorkedLine, ask_for_the_fault
from quizzer.maths import Array
from quizzer.maths.softmax import softmax

# The working takes exp of each logit as it stands.
SmallLogits = Annotated[Array, Numbers(1, least=-20, most=20)]

SLIPS = {
    "exp-zero": "takes exp(0) as 0, though it is 1",
    "sign-dropped": "drops a logit's minus sign",
    "true-class-left-out": "leaves the true class out of the sum",
    "logits-summed": "adds the logits, not their exponentials",
    "largest-class": "uses the likeliest class, not the true one",
    "log10": "takes log base 10, not the natural log",
    "complement": "takes the log of 1 - p, not of p",
}


def draw(rng: Dice) -> Givens:
    # Every draw has a zero and a negative logit, so that neither hints at the slip.
    negative = rng.decimal(-1.5, -0.3)
    logits = rng.shuffled([0, negative, round(rng.decimal(0.4, 1.5) - negative, 1)])
    index = rng.choice([i for i, z in enumerate(logits) if z <= 0])
    slip = rng.choice([*SLIPS, "largest-class"])  # twice, since line 3 has no other slip
    return {"logits": logits, "true_index": index, "slip": slip}


def solve(
    sheet: Sheet, logits: SmallLogits, true_index: Count, slip: Annotated[str, OneOf(*SLIPS)]
) -> None:
    check_class(logits, true_index=true_index)
    names = class_names(sheet, logits)
    sheet.say(
        sheet.scenario.setting,
        f"The logits for ({', '.join(names)}) are {figures(logits)},",
        f"and the true class is **{names[true_index]}**.",
        "The loss is softmax cross-entropy, with the natural log.",
    )
    ask_for_the_fault(
        sheet,
        partial(_working, logits, true_index),
        slip,
        SLIPS,
        result="loss",
        method="Check in order: exp of each logit, their sum, the true class's share, -ln.",
    )
    if slip != "log10":
        name_wrong_bases(sheet, softmax(logits).losses[true_index])


def _working(logits: Array, true_index: int, slip: str | None) -> list[WorkedLine]:
    exps = np.exp(np.abs(logits) if slip == "sign-dropped" else logits)
    if slip == "exp-zero":
        exps[logits == 0] = 0

    terms = logits if slip == "logits-summed" else exps
    if slip == "true-class-left-out":
        terms = np.delete(terms, true_index)
    total = terms.sum()

    share = exps.max() if slip == "largest-class" else exps[true_index]
    p = share / total
    last, loss = (
        ("-ln(1 - {})", -np.log(1 - p)) if slip == "complement" else ("-ln({})", -np.log(p))
    )
    return [
        WorkedLine("Exponentials", None, exps),
        WorkedLine("Denominator", added(terms), total),
        WorkedLine("Probability of the true class", fill("{}/{}", share, total), p),
        WorkedLine("Loss", fill(last, p), loss / np.log(10) if slip == "log10" else loss),
    ]


TOLD_AS: ToldAs = {
    "true_index": lambda true_index, scenario: f"is **{scenario.classes[true_index]}**",
    "slip": NotTold("Finding the slip is the exercise."),
}
