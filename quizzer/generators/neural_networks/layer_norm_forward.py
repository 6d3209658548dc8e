import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    Sheet,
    Twist,
    fill,
    indexed,
    mean_of,
    plus,
    require,
)
from quizzer.generators.neural_networks.normalising import (
    four_values,
    show_mean_and_variance,
    standardising,
)

TWIST = Twist("10 is added to every entry", given="rows", change=plus(10), part="layer")


def draw(rng: Dice) -> Givens:
    # With these pairs, the root mean square is a whole number too.
    mean, sd = rng.choice([(4, 3), (-4, 3), (3, 4), (-3, 4), (12, 5)])
    return {"rows": [four_values(rng, mean, sd), rng.integers(4, -5, 9), rng.integers(4, -5, 9)]}


def solve(sheet: Sheet, rows: Matrix) -> None:
    row, column, entry = rows[0], rows[:, 0], rows[0, 0]
    require(np.ptp(row), "The first row has no variance. Give it at least two different values.")
    centred, mean_square = entry - row.mean(), np.mean(row**2)
    layer, rms = centred / row.std(), entry / np.sqrt(mean_square)

    sheet.say(sheet.scenario.setting, "Each row of these activations is one example.")
    sheet.table(
        ["Example", *(indexed("x", feature) for feature in range(1, len(row) + 1))],
        *([indexed("e", number), *values] for number, values in enumerate(rows, start=1)),
    )
    sheet.say(
        "Normalise the **top left** entry, with a gain of 1 and no shift.",
        "A variance divides by n. Ignore ε.",
    )

    sheet.number("layer", "Its value after layer normalisation", layer)
    sheet.mistake(
        "used-column",
        (entry - column.mean()) / column.std(),
        "You used the column, as batch normalisation does. Layer normalisation uses the row.",
    )
    sheet.mistake(
        "sample-variance",
        centred / row.std(ddof=1),
        "You divided the squared deviations by n - 1. Divide them by n.",
    )
    sheet.mistake(
        "no-root", centred / row.var(), "You divided by the variance. Use its square root."
    )

    sheet.number("rms", "Its value after RMS normalisation instead", rms)
    sheet.mistake(
        "centred", centred / np.sqrt(mean_square), "RMS normalisation does not subtract the mean."
    )
    sheet.mistake(
        "unit-length",
        entry / np.linalg.norm(row),
        "You divided by the row's length. Take the mean of the squares, not their sum.",
    )

    sheet.step("Both methods use only the example's own row.")
    show_mean_and_variance(sheet, row)
    sheet.step("Layer normalisation", standardising(entry, row.mean(), row.var()), layer)
    sheet.step("Mean square", mean_of("{}**2", row), mean_square)
    sheet.step("RMS normalisation", fill("{}/sqrt({})", entry, mean_square), rms)
