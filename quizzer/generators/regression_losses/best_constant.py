import numpy as np

from quizzer.generators.foundations.medians import median_step, unsorted_mistake
from quizzer.generators.kit import Dice, Givens, Sheet, Twist, Vector, figures, mean_of
from quizzer.generators.pictures.fits import mean_and_median


def draw(rng: Dice) -> Givens:
    usual = rng.integers(rng.choice((4, 6)), 1, 20, distinct=True)
    return {"y": rng.shuffled([*usual, rng.randrange(60, 205, 5)])}


def solve(sheet: Sheet, y: Vector) -> None:
    mean, median, n = y.mean(), np.median(y), len(y)
    gaps = abs(y - median)

    sheet.say(sheet.scenario.setting, f"The targets are y = {figures(y, 7)}.")
    sheet.say(
        "A baseline predicts the same constant for every one of them.",
        "" if n % 2 else "If a range of constants ties, give its midpoint.",
    )

    sheet.number("mse_minimiser", "Constant with the lowest mean squared error", mean)
    sheet.mistake("gave-median", median, "That is the median; squared error is lowest at the mean.")
    sheet.mistake("n-minus-one", y.sum() / (n - 1), "You divided by n - 1; the mean divides by n.")
    sheet.mistake(
        "outlier-dropped",
        (y.sum() - y[gaps.argmax()]) / (n - 1),
        "You left out the most extreme target; the loss counts it, so the mean must too.",
    )

    sheet.number("mae_minimiser", "Constant with the lowest mean absolute error", median)
    sheet.mistake("gave-mean", mean, "That is the mean; absolute error is lowest at the median.")
    unsorted_mistake(sheet, y)
    sheet.mistake(
        "gave-loss",
        gaps.mean(),
        "That is the lowest MAE itself; give the constant that reaches it.",
    )

    sheet.step("MSE is lowest where the residuals sum to 0: at the mean.")
    sheet.step("Mean", mean_of("{}", y), mean)
    sheet.step("MAE is lowest with as many targets above as below: at the median.")
    median_step(sheet, y)
    if n % 2 == 0:
        sheet.step("Any constant between the middle two targets has the same MAE.")
    sheet.picture(mean_and_median, y)


def _multiply_largest_by_ten(values: list[float]) -> list[float]:
    place = values.index(max(values))
    return [*values[:place], values[place] * 10, *values[place + 1 :]]


TWIST = Twist(
    "the largest value is ten times as large",
    given="y",
    change=_multiply_largest_by_ten,
    part="mae_minimiser",
)
