"""Prints a small feature map."""

from quizzer.generators.kit import Sheet, indexed
from quizzer.maths import Array


def show_grid(sheet: Sheet, grid: Array) -> None:
    sheet.table(
        ["Row", *(indexed("c", column) for column in range(1, grid.shape[1] + 1))],
        *([indexed("r", number), *row] for number, row in enumerate(grid, start=1)),
    )
