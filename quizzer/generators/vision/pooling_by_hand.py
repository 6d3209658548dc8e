from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    Number,
    Numbers,
    OneOf,
    Sheet,
    ToldAs,
    Twist,
    figure,
    fill,
    indexed,
    mean_of,
    require,
    times,
)
from quizzer.generators.vision.grids import show_grid
from quizzer.maths import Array

Place = Annotated[int, Numbers(whole=True, least=1, most=4)]

TOLD_AS: ToldAs = {
    "row": lambda row: f"row r{'₁₂₃₄'[row - 1]}",
    "column": lambda column: f"column c{'₁₂₃₄'[column - 1]}",
}
TWIST = Twist("every entry of the map is doubled", "grid", times(2), part="output")


def draw(rng: Dice) -> Givens:
    return {
        "grid": [rng.integers(4, 0, 9) for _ in range(4)],
        "kind": rng.choice(["max", "max", "average"]),
        "row": rng.randint(1, 4),
        "column": rng.randint(1, 4),
        "upstream": rng.choice([-12, -8, -6, -2, 2, 6, 8, 12]),
    }


def solve(
    sheet: Sheet,
    grid: Matrix,
    kind: Annotated[str, OneOf("max", "average")],
    row: Place,
    column: Place,
    upstream: Number,
) -> None:
    require(grid.shape == (4, 4), "Give the grid as four rows of four numbers.")
    down, across = (row - 1) // 2, (column - 1) // 2
    window = _window_at(grid, 2 * down, 2 * across)
    entry = grid[row - 1, column - 1]
    is_max = kind == "max"
    pool = np.max if is_max else np.mean
    wins = entry == window.max()
    require(
        not (is_max and wins and np.count_nonzero(window == entry) > 1),
        "This entry ties for its window's maximum, so its gradient is ambiguous. Break the tie.",
    )
    sheet.avoid(down == across == 0)
    corner = f"{('top', 'bottom')[down]} {('left', 'right')[across]}"

    sheet.say(sheet.scenario.setting)
    show_grid(sheet, grid)
    sheet.say(
        f"Apply **{kind} pooling** with 2 × 2 windows and a stride of 2. The gradient of the loss",
        f"with respect to the **{corner}** output is {figure(upstream, 7)}.",
    )

    sheet.number("output", f"The {corner} output", float(pool(window)))
    sheet.mistake(
        "stride-one",
        pool(_window_at(grid, down, across)),
        "You moved the window by one place. With a stride of 2, the windows do not overlap.",
    )
    sheet.mistake(
        "other-pooling",
        window.mean() if is_max else window.max(),
        "Max pooling takes the window's largest entry, and average pooling takes its mean.",
    )

    sheet.step(f"The {corner} output depends only on the {corner} 2 × 2 block of the map.")
    asked = f"Gradient at the input in row {indexed('r', row)}, column {indexed('c', column)}"
    if is_max:
        sheet.step("Output", fill("max({}, {}, {}, {})", *window), window.max())
        _ask_max_gradient(sheet, asked, upstream, wins=wins)
    else:
        sheet.step("Output", mean_of("{}", window), window.mean())
        _ask_average_gradient(sheet, asked, upstream)


def _window_at(grid: Array, top: int, left: int) -> Array:
    return grid[top : top + 2, left : left + 2].ravel()


def _ask_max_gradient(sheet: Sheet, asked: str, upstream: float, *, wins: bool) -> None:
    slope = 1 if wins else 0
    sheet.number("gradient", asked, upstream * slope)
    sheet.mistake(
        "shared",
        upstream / 4,
        "You shared the gradient over the window. Max pooling sends all of it to the maximum.",
    )
    sheet.mistake(
        "copied",
        upstream,
        "This input is not its window's maximum, so a small change in it has no effect.",
        when=not wins,
    )
    verb = "is" if wins else "is not"
    sheet.step(
        f"This input {verb} the maximum, so the output's slope with respect to it is {slope}."
    )
    sheet.step("Gradient", fill("{}*{}", upstream, slope), upstream * slope)


def _ask_average_gradient(sheet: Sheet, asked: str, upstream: float) -> None:
    sheet.number("gradient", asked, upstream / 4)
    sheet.mistake(
        "copied", upstream, "Each input has a weight of 1/4 in the mean, so it gets a quarter."
    )
    sheet.step("Each input has a weight of 1/4 in the mean.")
    sheet.step("Gradient", fill("{}/4", upstream), upstream / 4)
