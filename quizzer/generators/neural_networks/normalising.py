"""What batch normalisation and layer normalisation share."""

from quizzer.generators.kit import Dice, Sheet, fill, mean_of
from quizzer.maths import Array

# Four deviations that sum to 0, listed under their population standard deviation.
DEVIATIONS = {2: (-2, -2, 2, 2), 3: (-3, -1, -1, 5), 4: (-4, -4, 4, 4), 5: (-7, -1, 1, 7)}


def four_values(rng: Dice, mean: int, sd: int) -> list[int]:
    sign = rng.sign()
    return [mean + sign * deviation for deviation in rng.shuffled(DEVIATIONS[sd])]


def show_mean_and_variance(sheet: Sheet, values: Array) -> None:
    sheet.step("Mean", mean_of("{}", values), values.mean())
    sheet.step("Variance", mean_of("{}**2", values - values.mean()), values.var())


def standardising(value: float, mean: float, variance: float) -> str:
    return fill("({} - {})/sqrt({})", value, mean, variance)
