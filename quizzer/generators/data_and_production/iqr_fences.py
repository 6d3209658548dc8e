import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, Vector, figures, fill, require
from quizzer.generators.kit.layers import guide, markers, span
from quizzer.maths import Array
from quizzer.picture import Plot


def draw(rng: Dice) -> Givens:
    middle = rng.randint(40, 70)
    values = rng.integers(7, middle - 8, middle + 8, distinct=True)
    values += [middle + rng.sign() * distance for distance in rng.integers(2, 9, 32, distinct=True)]
    return {"values": rng.shuffled(values)}


def solve(sheet: Sheet, values: Vector) -> None:
    require(len(values) == 9, "The quartiles here are defined for nine values. Give exactly nine.")
    ordered = np.sort(values)
    q1, median, q3 = ordered[[2, 4, 6]]
    iqr = q3 - q1

    def fences_from(iqr: float) -> Array:
        # Rounding error must not push a value that is on a fence outside it.
        return np.array([float(f"{fence:.14g}") for fence in (q1 - 1.5 * iqr, q3 + 1.5 * iqr)])

    def count_outside(fences: Array) -> int:
        return len(values[(values < fences[0]) | (values > fences[1])])

    lower, upper = fences = fences_from(iqr)
    sheet.avoid(np.isin(fences, values).any())
    sheet.say(sheet.scenario.setting, f"The values are {figures(values, 7)}.")
    sheet.say(
        "Take the quartiles to be the third and seventh smallest values.",
        "Flag outliers with Tukey's fences, as a box plot does, using the multiplier 1.5.",
        "A value on a fence is not an outlier.",
    )

    sheet.number("iqr", "Interquartile range", iqr)
    sheet.mistake(
        "unsorted",
        abs(values[6] - values[2]),
        "That uses the third and seventh values as listed. Sort them first.",
    )
    sheet.mistake(
        "full-range", np.ptp(values), "That is the full range. The interquartile range is Q3 − Q1."
    )

    sheet.vector("fences", "Lower and upper fences", fences, follow=fences_from)
    sheet.labels(["lower", "upper"])
    sheet.mistake(
        "from-median",
        [median - 1.5 * iqr, median + 1.5 * iqr],
        "That measures from the median. The fences are Q1 − 1.5·IQR and Q3 + 1.5·IQR.",
    )

    sheet.integer("outliers", "Number of outliers", count_outside(fences), follow=count_outside)

    sheet.step("Sort the values, then go 1.5 interquartile ranges beyond each quartile.")
    sheet.step(f"In order, the values are {figures(ordered, 7)}.")
    sheet.step("IQR", fill("{} - {}", q3, q1), iqr)
    sheet.step("Lower fence", fill("{} - 1.5*{}", q1, iqr), lower)
    sheet.step("Upper fence", fill("{} + 1.5*{}", q3, iqr), upper)
    below, above = len(values[values < lower]), len(values[values > upper])
    sheet.step("Outliers below and above", fill("{} + {}", below, above), below + above)
    sheet.picture(values_and_fences, ordered, lower, upper)


def values_and_fences(ordered: Array, lower: float, upper: float) -> Plot:
    ranks = np.arange(1, len(ordered) + 1)
    across = span(ranks)
    layers = (
        guide(across, lower, "fences"),
        guide(across, upper),
        markers(ranks, ordered, "values"),
    )
    return Plot(
        layers, x_range=across, y_range=span(ordered, lower, upper), x_label="rank", y_label="value"
    )
