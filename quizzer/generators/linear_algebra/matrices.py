"""Checking and printing the small matrices of this topic."""

from quizzer.generators.kit import Sheet, require
from quizzer.maths import Array

LONGEST_SIDE = 5


def two_by_two(matrix: Array) -> None:
    require(matrix.shape == (2, 2), "The matrix is not 2 × 2. Give two rows of two numbers.")


def small(**matrices: Array) -> None:
    for name, matrix in matrices.items():
        require(
            max(matrix.shape) <= LONGEST_SIDE,
            f"{name} is too large. Give it at most {LONGEST_SIDE} rows and {LONGEST_SIDE} columns.",
        )


def show_matrix(sheet: Sheet, matrix: Array, b: Array | None = None) -> None:
    """Prints the matrix as A, with the vector b beside it if there is one."""
    header = ["A", *(f"column {number}" for number in range(1, matrix.shape[1] + 1))]
    rows = [[f"row {number}", *row] for number, row in enumerate(matrix, 1)]
    if b is not None:
        header.append("vector b")
        rows = [[*row, entry] for row, entry in zip(rows, b, strict=True)]
    sheet.table(header, *rows)
