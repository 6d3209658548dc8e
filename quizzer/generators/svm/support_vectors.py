from string import ascii_uppercase

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Signs,
    Vector,
    figure,
    require,
    same_length,
    signed,
)
from quizzer.generators.pictures.losses import on_the_hinge
from quizzer.maths import Array
from quizzer.maths.margins import hinge

_NAMES = ascii_uppercase[15:]  # they start at P, so that none is confused with the constant C


def draw(rng: Dice) -> Givens:
    margins = [1, rng.decimal(1.1, 3), rng.decimal(0.1, 0.9), -rng.decimal(0.1, 1.5)]
    margins += [rng.choice([1, rng.decimal(0.1, 3)]) for _ in range(rng.choice([1, 2]))]
    y = rng.labels(len(margins), (-1, 1), least=2)
    return {"y": y, "score": np.multiply(y, rng.shuffled(margins))}


def solve(sheet: Sheet, y: Signs, score: Vector) -> None:
    same_length(y=y, score=score)
    require(len(y) <= len(_NAMES), f"The table holds {len(_NAMES)} points. Give no more than that.")
    margins = hinge(y, score).margins
    names = list(_NAMES[: len(y)])

    def picked(mask: Array) -> list[str]:
        return [names[i] for i in np.flatnonzero(mask)]

    def listed(mask: Array) -> str:
        return ", ".join(picked(mask)) or "none"

    sheet.say(
        sheet.scenario.setting,
        "It is trained to the optimum, with margin planes at f = ±1. "
        "Here are some of its training points.",
    )
    sheet.table(["Point", *names], ["Label y", *map(signed, y)], ["Score f", *score])
    sheet.say("A support vector is a point whose dual multiplier α is above 0.")

    sheet.several("certain", "Which are certain to be support vectors?", picked(margins < 1), names)
    sheet.mistake(
        "on-plane-certain",
        picked(margins <= 1),
        "A point with y·f = 1 exactly can still have α = 0; only y·f < 1 makes it certain.",
    )
    sheet.mistake(
        "errors-only",
        picked(margins < 0),
        "Those are only the errors; a correct point inside the strip has α = C too.",
    )
    sheet.mistake(
        "plane-only",
        picked(margins == 1),
        "Those lie on a margin plane, where α may be 0; it is y·f < 1 that forces α = C.",
    )

    sheet.several("ruled_out", "Which are certain not to be?", picked(margins > 1), names)
    sheet.mistake(
        "on-plane-ruled-out",
        picked(margins >= 1),
        "A point with y·f = 1 has no slack, but can still have α above 0.",
    )
    sheet.mistake(
        "all-correct",
        picked(margins > 0),
        "Being classified correctly is not enough; α = 0 is certain only for y·f > 1.",
    )

    sheet.step("What is known of α depends on how y·f compares with 1.")
    sheet.step(
        "y·f: "
        + ", ".join(f"{name} {figure(m, 7)}" for name, m in zip(names, margins, strict=True))
    )
    sheet.step(f"Under 1 there is slack, which forces α = C: {listed(margins < 1)}.")
    sheet.step(f"Over 1 the constraint is idle, so α = 0: {listed(margins > 1)}.")
    sheet.step(f"At exactly 1, α can be anything from 0 to C: {listed(margins == 1)}.")
    sheet.picture(on_the_hinge, margins, names, cost="slack")
