import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, Vector, figures, same_length, sum_of


def draw(rng: Dice) -> Givens:
    size = rng.randint(3, 4)
    signs = rng.labels(size, (-1, 1))
    return {"w": np.multiply(signs, rng.integers(size, 1, 6)), "x": rng.integers(size, 1, 7)}


def solve(sheet: Sheet, w: Vector, x: Vector) -> None:
    same_length(w=w, x=x)
    dot = float(w @ x)

    sheet.say(sheet.scenario.setting)
    sheet.say(f"The weights are w = {figures(w, 7)} and the features are x = {figures(x, 7)}.")

    sheet.number("dot", "Dot product w·x", dot)
    sheet.mistake(
        "signs-dropped", abs(w) @ abs(x), "You dropped the minus signs; a negative term subtracts."
    )
    sheet.mistake(
        "added", (w + x).sum(), "You added all the entries; multiply each matching pair first."
    )
    sheet.mistake(
        "sums-multiplied",
        w.sum() * x.sum(),
        "You multiplied the two totals; multiply matching entries, then add.",
    )

    sheet.step("Multiply the entries in matching places, then add the products.")
    sheet.step("w·x", sum_of("{}*{}", w, x), dot)
