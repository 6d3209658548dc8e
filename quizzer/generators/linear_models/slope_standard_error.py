from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Numbers,
    Positive,
    Sheet,
    Twist,
    figure,
    fill,
    times,
)

SampleSize = Annotated[int, Numbers(whole=True, least=3)]


def draw(rng: Dice) -> Givens:
    n = rng.choice([6, 7, 8, 10, 12])
    noise_sd = rng.choice([2, 3, 4, 6])
    return {
        "slope": rng.sign() * noise_sd * rng.randint(2, 8) / 10,
        "rss": noise_sd**2 * (n - 2),
        "n": n,
        "sxx": rng.choice([16, 25, 100, 400]),
    }


def solve(sheet: Sheet, slope: Number, rss: Positive, n: SampleSize, sxx: Positive) -> None:
    noise = rss / (n - 2)
    error = np.sqrt(noise / sxx)
    sheet.say(
        sheet.scenario.setting,
        f"The fit has an intercept, and uses n = {n} observations.",
        "The errors are independent, with equal variance.",
    )
    sheet.say(
        f"The fitted slope is {figure(slope, 7)}, the residual sum of squares is {figure(rss, 7)},",
        f"and the squared deviations of x from its mean add up to {figure(sxx, 7)}.",
    )

    sheet.number("error", "Standard error of the slope", error)
    sheet.mistake(
        "divided-by-n",
        np.sqrt(rss / n / sxx),
        "You divided RSS by n; two coefficients were fitted, so divide by n − 2.",
    )
    sheet.mistake("no-root", error**2, "That is the slope's variance; take the square root.")
    sheet.mistake(
        "noise-alone",
        np.sqrt(noise),
        "That is the residual standard error; divide it by √Sxx, which measures the spread of x.",
    )

    sheet.number(
        "t",
        "t statistic for a true slope of 0, with its sign",
        slope / error,
        follow=lambda error: slope / error,
    )
    sheet.mistake(
        "over-variance",
        slope / error**2,
        "You divided by the slope's variance; divide by its standard error.",
    )

    sheet.step("Estimate the noise variance, and divide it by Sxx = Σ(x − x̄)².")
    sheet.step("Noise variance", fill("{}/({} - 2)", rss, n), noise)
    sheet.step("Standard error", fill("sqrt({}/{})", noise, sxx), error)
    sheet.step("t", fill("{}/{}", slope, error), slope / error)


TWIST = Twist(
    "the squared deviations of x add up to four times as much",
    given="sxx",
    change=times(4),
    part="error",
)
