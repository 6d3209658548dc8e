from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    PositiveCount,
    Sheet,
    Twist,
    counted,
    fill,
    plus,
)

TWIST = Twist("there is one more row", given="n", change=plus(1), part="chance")


def draw(rng: Dice) -> Givens:
    return {"n": rng.randint(3, 6), "trees": rng.randrange(50, 1000, 10)}


def solve(
    sheet: Sheet, n: Annotated[int, Numbers(whole=True, least=2, most=10**9)], trees: PositiveCount
) -> None:
    missed = (1 - 1 / n) ** n

    sheet.say(sheet.scenario.setting, f"It has {counted(trees, 'tree')}.")
    sheet.say(
        f"The training set has n = {n} rows.",
        "Each tree is fitted to n rows drawn with replacement.",
        "Consider one particular row, and do not use the approximation for large n.",
    )

    sheet.number("chance", "Probability that it is out of bag for a given tree", missed)
    sheet.mistake(
        "in-bag",
        1 - missed,
        "That is the probability that the row is drawn at least once. Subtract it from 1.",
    )
    sheet.mistake(
        "limit", np.exp(-1), "1/e is the limit for large n. For this n, work out (1 − 1/n)ⁿ."
    )
    sheet.mistake(
        "one-draw",
        1 - 1 / n,
        "That is for one draw. All n draws must miss the row, so raise it to the power n.",
    )

    sheet.number(
        "expected",
        "Expected number of trees for which it is out of bag",
        trees * missed,
        follow=lambda chance: trees * chance,
    )
    sheet.mistake(
        "trees-that-saw-it",
        trees * (1 - missed),
        "That counts the trees that were trained on the row. Count the others.",
    )

    sheet.step("A row is out of bag if each of the n independent draws misses it.")
    sheet.step("Probability", f"(1 - 1/{n})**{n}", missed)
    sheet.step("Expected number of trees", fill("{}*{}", trees, missed), trees * missed)
    sheet.step("As n grows, the probability rises towards 1/e, which is about 0.368.")
