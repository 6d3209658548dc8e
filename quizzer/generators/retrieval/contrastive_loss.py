from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    Positive,
    Sheet,
    Twist,
    figure,
    figures,
    fill,
    sum_of,
    times,
)
from quizzer.generators.kit.layers import bars
from quizzer.maths import Array

Cosine = Annotated[float, Numbers(least=-1, most=1)]
Cosines = Annotated[Array, Numbers(1, least=-1, most=1)]

TWIST = Twist("the temperature is halved", given="tau", change=times(0.5), part="loss")


def draw(rng: Dice) -> Givens:
    tau, positive = rng.choice((0.05, 0.1, 0.2)), rng.decimal(0.4, 0.75, 0.05)
    gaps = rng.integers(2, -3, 1, distinct=True)
    negatives = [round(positive + gap * tau, 2) for gap in gaps]
    return {"positive": positive, "negatives": negatives, "tau": tau}


def solve(sheet: Sheet, positive: Cosine, negatives: Cosines, tau: Positive) -> None:
    gaps = (negatives - positive) / tau
    weights = np.exp(gaps)
    total = 1 + weights.sum()
    sheet.say(
        sheet.scenario.setting,
        f"A query's cosine similarity to its positive is {figure(positive, 7)}, "
        f"and its similarities to the negatives are {figures(negatives, 7)}.",
    )
    sheet.say(
        f"Use the InfoNCE loss for this query alone, "
        f"with temperature τ = {figure(tau, 7)} and natural logarithms.",
        "The softmax runs over the positive and the negatives.",
    )
    sheet.say(
        "Take e ≈ 2.718, e⁻¹ ≈ 0.3679, e⁻² ≈ 0.1353 and e⁻³ ≈ 0.0498.",
        "You may also answer with an expression that uses exp or ln.",
    )

    sheet.number("probability", "Softmax probability of the positive", 1 / total)
    sheet.mistake(
        "positive-left-out",
        1 / weights.sum(),
        "That denominator has only the negatives. It must include the positive too.",
    )
    sheet.mistake(
        "times-temperature",
        1 / (1 + np.exp((negatives - positive) * tau).sum()),
        "That multiplies the similarities by τ. Divide them by it.",
    )

    sheet.number("loss", "Loss", np.log(total), follow=lambda probability: -np.log(probability))
    sheet.mistake("no-minus", -np.log(total), "That is ln p. The loss is −ln p, which is positive.")

    sheet.step(
        "The logits are the similarities divided by τ. Subtracting the positive's logit from each "
        "leaves the softmax unchanged."
    )
    for number, (negative, gap) in enumerate(zip(negatives, gaps, strict=True), start=1):
        sheet.step(f"Negative {number}", fill("({} - {})/{}", negative, positive, tau), gap)
    sheet.step("Probability", f"1/(1 + {sum_of('exp({})', gaps)})", 1 / total)
    sheet.step("Loss", fill("-ln({})", 1 / total), np.log(total))
    names = ["Positive", *(f"Negative {number}" for number in range(1, len(gaps) + 1))]
    sheet.picture(bars, "Softmax probability", names, np.append(1, weights) / total, [0], full=1)
