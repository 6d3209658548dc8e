from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Iterations,
    Numbers,
    PositiveCount,
    Sheet,
    Twist,
    figure,
    fill,
    times,
)
from quizzer.generators.kit.layers import UNIT, curve, markers
from quizzer.picture import Plot

Degrees = Annotated[float, Numbers(least=0, most=180)]

TWIST = Twist("there are twice as many tables", given="b", change=times(2), part="candidate")


def draw(rng: Dice) -> Givens:
    r, b = rng.choice(((2, 3), (3, 2), (4, 2), (2, 4)))
    return {
        "degrees": rng.choice((18, 30, 36, 45, 54, 60, 72, 108, 120)),
        "r": r,
        "b": b,
        "items": rng.choice((20, 30, 40, 50, 100, 200, 300, 500, 1000)),
    }


def _candidate_chance(p: float, r: int, b: int) -> float:
    return 1 - (1 - p**r) ** b


def chance_by_angle(degrees: float, r: int, b: int) -> Plot:
    def chance(angle: float) -> float:
        return _candidate_chance(1 - angle / 180, r, b)

    across = (0.0, 180.0)
    layers = (curve(chance, across, "candidate"), markers(degrees, chance(degrees), "this angle"))
    return Plot(layers, x_range=across, y_range=UNIT, x_label="angle", y_label="probability")


def solve(
    sheet: Sheet, degrees: Degrees, r: Iterations, b: Iterations, items: PositiveCount = 100
) -> None:
    p = 1 - degrees / 180
    candidate = _candidate_chance(p, r, b)
    sheet.say(
        sheet.scenario.setting,
        "Each hash bit has its own independent, uniformly random hyperplane through the origin, "
        "and records which side a vector lies on.",
    )
    sheet.say(
        f"There are b = {b} tables, each keyed by r = {r} bits.",
        "An item is a candidate if it shares the query's key in at least one table.",
        f"Consider {items:,} items, each at an angle of {figure(degrees, 7)}° to the query.",
    )

    sheet.number("bit", "Probability that an item matches the query on one bit", p)
    sheet.mistake(
        "cosine",
        np.cos(np.radians(degrees)),
        "That is the cosine. A random hyperplane separates the pair with probability θ/180°.",
    )
    sheet.mistake(
        "differs", 1 - p, "That is the probability that the bits differ. Subtract it from 1."
    )

    sheet.number(
        "candidate",
        "Probability that an item is a candidate",
        candidate,
        follow=lambda bit: _candidate_chance(bit, r, b),
    )
    sheet.mistake(
        "swapped",
        _candidate_chance(p, b, r),
        "That swaps r and b. All r bits must match, in at least one of the b tables.",
    )
    sheet.mistake(
        "one-table", p**r, "That is for one table. A match in any of the b tables is enough."
    )

    sheet.number(
        "found",
        "Expected number of these items that are candidates",
        items * candidate,
        follow=lambda candidate: items * candidate,
    )

    sheet.step("A random hyperplane separates two vectors with probability θ/180°.")
    sheet.step("One bit matches", fill("1 - {}/180", degrees), p)
    sheet.step("One table matches", fill("{}**{}", p, r), p**r)
    sheet.step("At least one table matches", fill("1 - (1 - {})**{}", p**r, b), candidate)
    sheet.step("Expected candidates", fill("{}*{}", items, candidate), items * candidate)
    sheet.picture(chance_by_angle, degrees, r, b)
