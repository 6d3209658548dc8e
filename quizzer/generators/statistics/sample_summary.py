import numpy as np

from quizzer.generators.foundations.medians import median_step, unsorted_mistake
from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Twist,
    Vector,
    at_least,
    figures,
    fill,
    mean_of,
    sum_of,
    times,
)
from quizzer.generators.pictures.fits import mean_and_median
from quizzer.generators.statistics.samples import with_whole_mean


def draw(rng: Dice) -> Givens:
    return {"x": with_whole_mean(rng, rng.choice([5, 6]), 1, 15)}


def solve(sheet: Sheet, x: Vector) -> None:
    at_least(2, x=x)
    n, mean = len(x), x.mean()
    squares = np.sum((x - mean) ** 2)
    variance = squares / (n - 1)
    sheet.say(sheet.scenario.setting, f"The values are x = {figures(x, 7)}.")
    sheet.say("The sample variance divides by n − 1.")

    sheet.number("mean", "Mean", mean)
    sheet.number("median", "Median", np.median(x))
    unsorted_mistake(sheet, x)

    sheet.number(
        "variance",
        "Sample variance",
        variance,
        follow=lambda mean: np.sum((x - mean) ** 2) / (n - 1),
    )
    sheet.mistake(
        "divided-by-n", squares / n, "You divided by n; the sample variance divides by n − 1."
    )
    sheet.mistake(
        "standard-deviation",
        np.sqrt(variance),
        "That is the standard deviation; the variance is its square.",
    )

    sheet.step("Find the mean first, since the variance uses the deviations from it.")
    sheet.step("Mean", mean_of("{}", x), mean)
    median_step(sheet, x)
    sheet.step("Sum of squared deviations", sum_of("{}**2", x - mean), squares)
    sheet.step("Sample variance", fill("{}/({} - 1)", squares, n), variance)
    sheet.picture(mean_and_median, x)


TWIST = Twist("every value is doubled", given="x", change=times(2), part="variance")
