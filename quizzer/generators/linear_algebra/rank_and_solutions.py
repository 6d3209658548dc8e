import math
from typing import Annotated

import numpy as np

from quizzer.generators.kit import Dice, Givens, Numbers, Sheet, figures, fill, require, same_length
from quizzer.generators.linear_algebra.matrices import show_matrix, small
from quizzer.maths import Array

# Whole numbers keep the elimination exact, so that the rank needs no tolerance.
WholeMatrix = Annotated[Array, Numbers(2, whole=True, least=-1000, most=1000)]
WholeVector = Annotated[Array, Numbers(1, whole=True, least=-1000, most=1000)]

NONE, ONE, MANY = "no solution", "exactly one solution", "infinitely many solutions"


def draw(rng: Dice) -> Givens:
    columns = rng.choice([2, 2, 3, 4])
    first = np.array([1, *rng.integers(columns - 1, -2, 3)])
    second = rng.choice([-1, 2, 3]) * first if rng.chance(0.25) else rng.integers(columns, -2, 3)
    matrix = np.array([first, second, rng.choice([1, 2]) * first + rng.sign() * np.array(second)])
    b = matrix @ rng.integers(columns, -1, 2)
    if rng.chance(0.35):
        b[-1] += rng.choice([-2, -1, 1, 2])
    return {"matrix": matrix.tolist(), "b": b.tolist()}


def solve(sheet: Sheet, matrix: WholeMatrix, b: WholeVector) -> None:
    small(matrix=matrix)
    same_length(matrix=matrix, b=b)
    require(matrix.any(), "The matrix is all zeros. Give it an entry that is not 0.")
    sheet.avoid(not (b.any() and matrix.any(axis=1).all()))
    height, width = matrix.shape

    sheet.say(sheet.scenario.setting, "The system is Ax = b, and its unknowns are real.")
    show_matrix(sheet, matrix, b)

    sheet.step("Eliminate on the rows of (A | b), then count the rows of A that are not 0.")
    rows = _eliminate(sheet, np.column_stack([matrix, b]).astype(int).tolist())
    rank = sum(any(row[:-1]) for row in rows)
    is_consistent = not any(row[-1] for row in rows[rank:])

    def solutions(nullity: float) -> str:
        if not is_consistent:
            return NONE
        return MANY if nullity else ONE

    sheet.integer("rank", "Rank of A", rank)
    sheet.mistake(
        "full-rank",
        min(height, width),
        "That is the largest rank that this shape allows. Count only independent rows.",
        when=rank < min(height, width),
    )

    sheet.integer("nullity", "Nullity of A", width - rank, follow=lambda rank: width - rank)
    sheet.mistake(
        "from-rows",
        height - rank,
        "You subtracted the rank from the number of rows. Subtract it from the number of columns.",
        when=height != width,
    )

    verdict = solutions(width - rank)
    sheet.choice("solutions", "The system has", verdict, [NONE, ONE, MANY], follow=solutions)
    sheet.mistake(
        "dependent-means-unsolvable",
        NONE,
        "Dependent rows do not rule out a solution. Here b has the same dependence as the rows.",
        when=is_consistent and rank < height,
    )
    sheet.mistake(
        "b-not-checked",
        MANY if rank < width else ONE,
        "The equations contradict each other: b lacks a dependence that the rows of A have.",
        when=not is_consistent,
    )

    sheet.step("Rank", None, rank)
    sheet.step("Nullity, the columns minus the rank", fill("{} - {}", width, rank), width - rank)
    reasons = {
        NONE: "A row says that 0 equals a non-zero number",
        ONE: "The rows are consistent and no unknown is free",
        MANY: "The rows are consistent and an unknown is free",
    }
    sheet.step(f"{reasons[verdict]}: {verdict}.")


def _eliminate(sheet: Sheet, rows: list[list[int]]) -> list[list[int]]:
    """Brings (A | b) to echelon form without fractions, and writes each operation as a step."""
    top = 0
    for column in range(len(rows[0]) - 1):
        non_zero = [index for index in range(top, len(rows)) if rows[index][column]]
        if not non_zero:
            continue
        first, *others = non_zero
        if first != top:
            rows[top], rows[first] = rows[first], rows[top]
            sheet.step(f"Swap rows {top + 1} and {first + 1}.")
        for index in others:
            pivot, entry = rows[top][column], rows[index][column]
            common = math.gcd(pivot, entry) * (1 if pivot > 0 else -1)
            kept, taken = pivot // common, entry // common
            rows[index] = [
                kept * x - taken * y for x, y in zip(rows[index], rows[top], strict=True)
            ]
            operation = (
                f"{_multiple(kept, index)} {'−' if taken > 0 else '+'} {_multiple(taken, top)}"
            )
            sheet.step(f"Row {index + 1} becomes {operation}, which is {figures(rows[index], 7)}.")
        top += 1
    return rows


def _multiple(factor: int, index: int) -> str:
    row = f"row {index + 1}"
    return row if abs(factor) == 1 else f"{abs(factor)} × {row}"
