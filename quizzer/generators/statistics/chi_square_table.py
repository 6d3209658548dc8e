import numpy as np

from quizzer.generators.kit import (
    CountMatrix,
    Dice,
    Distribution,
    Givens,
    Sheet,
    Twist,
    figures,
    fill,
    require,
    sum_of,
    times,
)
from quizzer.generators.kit.layers import paired_bars

SPLITS = [[0.5, 0.5], [0.8, 0.2], [0.5, 0.25, 0.25], [0.6, 0.2, 0.2]]


def draw(rng: Dice) -> Givens:
    gap = rng.sign() * rng.choice([2, 4, 5, 6, 8])
    if rng.chance(0.35):
        split, total = rng.choice(SPLITS), rng.choice([100, 200, 400, 1000])
        gaps = [2 * gap, -2 * gap] if len(split) == 2 else [2 * gap, -gap, -gap]
        return {
            "counts": [
                [round(total * share) + off for share, off in zip(split, gaps, strict=True)]
            ],
            "split": split,
        }
    share = rng.choice([0.2, 0.4, 0.5])
    expected = np.outer([rng.choice([50, 100, 200]) for _ in range(2)], [share, 1 - share])
    return {"counts": np.rint(expected + np.outer([gap, -gap], [1, -1])).astype(int).tolist()}


def solve(sheet: Sheet, counts: CountMatrix, split: Distribution | None = None) -> None:
    rows, columns = counts.shape
    total = counts.sum()
    require(counts.size <= 16, "The table is too large. Give at most 16 counts.")
    if split is None:
        require(
            min(rows, columns) >= 2,
            "Give at least two rows and two columns, or one row and a split.",
        )
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / total
        freedom = (rows - 1) * (columns - 1)
        outcomes = (
            ["Converted", "Did not"]
            if columns == 2
            else [f"Outcome {chr(97 + i)}" for i in range(columns)]
        )
        sheet.say(sheet.scenario.setting, "Test whether the outcome is independent of the arm.")
        sheet.table(["Arm", *outcomes], *([chr(65 + i), *row] for i, row in enumerate(counts)))
        sheet.step("An expected count is row total × column total ÷ grand total.")
        first = fill("{}*{}/{}", counts[0].sum(), counts[:, 0].sum(), total)
        first_cell, rule = "the top left cell", f"({rows} - 1)*({columns} - 1)"
    else:
        require(
            rows == 1 and columns == len(split) >= 2,
            "With a split, give one row that has a count for each of two or more shares.",
        )
        expected, freedom = total * split[np.newaxis], columns - 1
        sheet.say(
            sheet.scenario.setting,
            f"The arms were planned to get the shares {figures(split, 7)} of the users,",
            f"and they got {figures(counts[0], 7)}. Test the counts against the plan.",
        )
        sheet.step("An expected count is the total times the planned share.")
        first = fill("{}*{}", total, split[0])
        first_cell, rule = "the first arm", f"{columns} - 1"
    require(np.all(expected > 0), "An expected count is 0. Remove any empty row, column or share.")
    sheet.say("Use Pearson's chi-square test, with no continuity (Yates) correction.")
    squares = (counts - expected) ** 2
    chi_square = np.sum(squares / expected)

    sheet.number("expected", f"Expected count in {first_cell}", expected[0, 0])
    sheet.number("chi_square", "Chi-square statistic", chi_square)
    sheet.mistake(
        "divided-by-observed",
        np.sum(squares / counts),
        "You divided by the observed counts; divide by the expected ones.",
        when=abs(np.sum(squares / counts) / chi_square - 1) > 0.02,
    )
    sheet.mistake(
        "shares", chi_square / total, "You used shares of the total; the statistic needs counts."
    )
    sheet.mistake(
        "one-cell",
        squares[0, 0] / expected[0, 0],
        "That is the first cell's term; add the terms of all the cells.",
    )

    sheet.integer("freedom", "Degrees of freedom", freedom)
    sheet.mistake(
        "all-cells",
        counts.size,
        "That is the number of cells; the totals fix some of them, so fewer are free.",
    )
    sheet.mistake(
        "cells-minus-one",
        counts.size - 1,
        "That rule is for a planned split; a table has (rows − 1)(columns − 1).",
        when=split is None,
    )

    sheet.step("First expected count", first, expected[0, 0])
    sheet.step(f"In order, the expected counts are {figures(expected.ravel())}.")
    sheet.step("Σ(O − E)²/E", sum_of("{}/{}", squares.ravel(), expected.ravel()), chi_square)
    sheet.step("Degrees of freedom", rule, freedom)
    cells = [f"cell {i + 1}" for i in range(counts.size)]
    series = {"observed": counts.ravel(), "expected": expected.ravel()}
    sheet.picture(paired_bars, "Observed and expected counts", cells, series)


TWIST = Twist(
    "every count is ten times as large", given="counts", change=times(10), part="chi_square"
)
