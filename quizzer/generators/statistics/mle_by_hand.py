from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    OneOf,
    Sheet,
    Vector,
    added,
    at_least,
    figures,
    fill,
    mean_of,
    require,
    sum_of,
)
from quizzer.generators.statistics.samples import with_whole_mean
from quizzer.maths import Array


def draw(rng: Dice) -> Givens:
    return {
        "x": with_whole_mean(rng, rng.choice([4, 5]), 1, 14),
        "family": rng.choice(["exponential", "normal", "uniform"]),
    }


def solve(
    sheet: Sheet, x: Vector, family: Annotated[str, OneOf("exponential", "normal", "uniform")]
) -> None:
    at_least(2, x=x)
    require(
        family == "normal" or x.min() > 0,
        f"The {family} model needs positive values. Give values above 0.",
    )
    sheet.say(sheet.scenario.setting, f"The independent values are x = {figures(x, 7)}.")
    {"exponential": fit_exponential, "normal": fit_normal, "uniform": fit_uniform}[family](sheet, x)


def fit_exponential(sheet: Sheet, x: Array) -> None:
    rate = 1 / x.mean()
    sheet.say("Model them as exponential, with the density λ·exp(−λx).")
    sheet.number("rate", "Maximum likelihood estimate of the rate λ", rate)
    sheet.mistake("scale", x.mean(), "That is the mean, which estimates 1/λ; take its reciprocal.")
    sheet.mistake(
        "one-over-sum", 1 / x.sum(), "You divided 1 by the sum; divide the number of values by it."
    )
    sheet.step("The log-likelihood is n·ln λ − λΣx, and its derivative is n/λ − Σx.")
    sheet.step("That is zero at λ = n/Σx", f"{len(x)}/({added(x)})", rate)


def fit_normal(sheet: Sheet, x: Array) -> None:
    require(
        np.ptp(x) > 0,
        "The likelihood has no maximum if all values are equal. Give values that vary.",
    )
    mean, variance = x.mean(), x.var()
    sheet.say("Model them as normal, with an unknown mean and variance.")
    sheet.number("mean", "Maximum likelihood estimate of the mean", mean)
    sheet.number(
        "variance",
        "Maximum likelihood estimate of the variance",
        variance,
        follow=lambda mean: np.mean((x - mean) ** 2),
    )
    sheet.mistake(
        "bessel",
        x.var(ddof=1),
        "That is the unbiased estimate; maximum likelihood divides by n, not n − 1.",
    )
    sheet.mistake(
        "standard-deviation", x.std(), "That is the standard deviation; the variance is its square."
    )
    sheet.step("The estimates are the sample mean and the mean squared deviation.")
    sheet.step("Mean", mean_of("{}", x), mean)
    sheet.step("Variance", f"({sum_of('{}**2', x - mean)})/{len(x)}", variance)


def fit_uniform(sheet: Sheet, x: Array) -> None:
    n, largest = len(x), x.max()
    unbiased = largest * (n + 1) / n
    sheet.say("Model them as uniform on the interval from 0 to d.")
    sheet.number("upper", "Maximum likelihood estimate of d", largest)
    sheet.mistake(
        "twice-the-mean",
        2 * x.mean(),
        "Twice the mean is the method of moments; the likelihood peaks at the largest value.",
    )
    sheet.number(
        "unbiased",
        "That estimate, scaled to be unbiased",
        unbiased,
        follow=lambda upper: upper * (n + 1) / n,
    )
    sheet.mistake(
        "bessel",
        largest * n / (n - 1),
        "The factor n/(n − 1) corrects a variance; a maximum needs (n + 1)/n.",
    )
    sheet.step("The likelihood is 1/dⁿ if d is at least every value, and otherwise 0.")
    sheet.step("It is greatest when d is the largest value", None, largest)
    sheet.step("The largest of n values averages d·n/(n + 1), so it is biased low.")
    sheet.step("Unbiased estimate", fill("{}*{}/{}", largest, n + 1, n), unbiased)
