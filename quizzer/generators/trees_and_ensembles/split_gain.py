from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Counts,
    Dice,
    Givens,
    OneOf,
    Sheet,
    Twist,
    at_least,
    figures,
    fill,
    not_zero,
    same_length,
    times,
)
from quizzer.generators.kit.layers import bars
from quizzer.generators.trees_and_ensembles.impurity import bits, bits_working, gini, gini_working
from quizzer.maths.information import NATS_PER_BIT

TWIST = Twist("the left child's counts are doubled", given="left", change=times(2), part="gain")

_CRITERIA = {
    "gini": ("Gini impurity", gini, gini_working),
    "entropy": ("entropy in bits", bits, bits_working),
}


def draw(rng: Dice) -> Givens:
    left, right = rng.shuffled(rng.choice(((2, 8), (4, 6), (4, 8), (5, 15), (8, 12), (10, 30))))
    first, second = rng.randint(0, left), rng.randint(0, right)
    return {
        "left": [first, left - first],
        "right": [second, right - second],
        "criterion": rng.choice(("gini", "gini", "entropy")),
    }


def solve(
    sheet: Sheet, left: Counts, right: Counts, criterion: Annotated[str, OneOf("gini", "entropy")]
) -> None:
    same_length(left=left, right=right)
    at_least(2, left=left)
    not_zero(left=left)
    not_zero(right=right)
    name, impurity, working = _CRITERIA[criterion]
    both = left + right
    parent, of_left, of_right = impurity(both), impurity(left), impurity(right)
    children = (left.sum() * of_left + right.sum() * of_right) / both.sum()
    unweighted, gain = (of_left + of_right) / 2, parent - children
    sheet.avoid(gain < 0.05)

    sheet.say(sheet.scenario.setting, f"It measures impurity by {name}.")
    sheet.say(
        f"A split gives the class counts {figures(left, 7)} in the left child",
        f"and {figures(right, 7)} in the right child.",
    )

    sheet.number("parent", "Impurity of the parent", parent)
    sheet.mistake(
        "purity",
        1 - parent,
        "That is Σp², which measures purity. Subtract it from 1.",
        when=criterion == "gini" and not np.isclose(parent, 0.5),
    )
    sheet.mistake(
        "nats",
        parent * NATS_PER_BIT,
        "That is in nats. Divide by ln 2 to get bits.",
        when=criterion == "entropy",
    )

    sheet.number(
        "gain", "Gain (the decrease in impurity)", gain, follow=lambda parent: parent - children
    )
    sheet.mistake(
        "unweighted",
        parent - unweighted,
        "You gave the children equal weight. Weight each by its share of the rows.",
    )
    sheet.mistake(
        "children",
        children,
        "That is the children's weighted impurity. Subtract it from the parent's.",
    )

    sheet.step("The gain is the parent's impurity minus the children's size-weighted mean.")
    sheet.step("Parent", working(both), parent)
    sheet.step("Left", working(left), of_left)
    sheet.step("Right", working(right), of_right)
    weighted = fill("({}*{} + {}*{})/{}", left.sum(), of_left, right.sum(), of_right, both.sum())
    sheet.step("Gain", fill("{} - {}", parent, weighted), gain)
    nodes = ["parent", "left child", "right child", "weighted mean"]
    sheet.picture(bars, "Impurity", nodes, np.array([parent, of_left, of_right, children]), [3])
