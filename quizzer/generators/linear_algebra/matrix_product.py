from itertools import zip_longest

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    PositiveCount,
    Sheet,
    ToldAs,
    figures,
    require,
    sum_of,
)
from quizzer.generators.linear_algebra.matrices import small

# Each is (m, n, p), for an m × n matrix times an n × p one. An n of 1 gives an outer product.
SIZES = [(2, 2, 2), (3, 3, 3), (2, 3, 2), (3, 2, 3), (3, 2, 2), (2, 2, 3), (2, 1, 3), (3, 1, 2)]


TOLD_AS: ToldAs = {
    "left": lambda left: [row[0] for row in left] if len(left[0]) == 1 else left,
}


def draw(rng: Dice) -> Givens:
    m, n, p = rng.choice(SIZES)
    return {
        "left": [rng.integers(n, -3, 5, without=[0]) for _ in range(m)],
        "right": [rng.integers(p, -3, 5, without=[0]) for _ in range(n)],
        "row": rng.randint(1, m),
    }


def solve(sheet: Sheet, left: Matrix, right: Matrix, row: PositiveCount = 1) -> None:
    small(left=left, right=right)
    (m, n), p = left.shape, right.shape[1]
    require(n == len(right), "The shapes do not fit. Give right one row for each column of left.")
    require(row <= m, f"The product has no row {row}. Give a row from 1 to {m}.")
    is_outer = n == 1
    name = "uvᵀ" if is_outer else "AB"
    chosen = left[row - 1]
    answer = chosen @ right

    if is_outer:
        vectors = f"u = {figures(left[:, 0], 7)} and v = {figures(right[0], 7)}"
        sheet.say(sheet.scenario.setting, f"It multiplies the column vectors {vectors} as uvᵀ.")
    else:
        sheet.say(sheet.scenario.setting, "It needs the matrix product AB.")
        printed = ([figures(each, 7) for each in matrix] for matrix in (left, right))
        sheet.table(["Rows of A", "Rows of B"], *zip_longest(*printed, fillvalue=""))

    sheet.vector("shape", f"Shape of {name}, as (rows, columns)", (m, p))
    sheet.exact()
    sheet.labels(["rows", "columns"])
    sheet.mistake(
        "shape-swapped",
        (p, m),
        "The first factor gives the number of rows, and the second gives the number of columns.",
        when=m != p,
    )
    sheet.mistake(
        "inner-sizes",
        (n, n),
        "Those are the inner sizes, which are summed over. The product keeps the outer sizes.",
        when=(n, n) not in {(m, p), (p, m)},
    )

    sheet.vector("entries", f"Row {row} of {name}, counting from the top", answer)
    if m == n == p:
        sheet.mistake(
            "entry-by-entry",
            chosen * right[row - 1],
            "You multiplied matching entries. Take the row's dot product with each column of B.",
        )
        sheet.mistake(
            "reversed", right[row - 1] @ left, "That is a row of BA. AB takes its rows from A."
        )
    if n == p:
        sheet.mistake(
            "rows-with-rows", right @ chosen, "You used the rows of B. Use its columns instead."
        )

    sheet.step("Entry (i, j) is the first factor's row i dotted with the second's column j.")
    sheet.step("Rows, from the first factor", None, m)
    sheet.step("Columns, from the second factor", None, p)
    for number, (column, entry) in enumerate(zip(right.T, answer, strict=True), 1):
        sheet.step(f"Entry ({row}, {number})", sum_of("{}*{}", chosen, column), entry)
