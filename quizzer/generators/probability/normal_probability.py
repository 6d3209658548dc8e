import math

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Positive,
    PositiveCount,
    Sheet,
    Twist,
    figure,
    fill,
    times,
)
from quizzer.generators.kit.layers import curve, from_zero, guide, span
from quizzer.maths import Array
from quizzer.picture import Ink, Plot

TABULATED = (0.5, 1, 1.5, 2, 2.5)


def draw(rng: Dice) -> Givens:
    root, error = rng.choice((2, 3, 4, 5)), rng.choice((2, 3, 4))
    mu = rng.randrange(100, 260, 10)
    z = rng.choice(TABULATED) * rng.choice((1, 1, -1))
    return {"mu": mu, "sd": error * root, "n": root**2, "x": mu + z * error}


def solve(sheet: Sheet, mu: Number, sd: Positive, n: PositiveCount, x: Number) -> None:
    sheet.keep_tiny_values()
    error = sd / np.sqrt(n)
    z = (x - mu) / error
    chance = _upper_tail(z)

    sheet.say(
        f"{sheet.scenario.quantity} are independent and normal,",
        f"with mean {figure(mu, 7)} and standard deviation {figure(sd, 7)}.",
        f"You take the mean of {n} of them and compare it with {figure(x, 7)}.",
        "Φ is the standard normal CDF.",
    )
    sheet.table(["z", *TABULATED], ["Φ(z)", *(f"{_upper_tail(-at):.5f}" for at in TABULATED)])

    sheet.number("error", "Standard deviation of the sample mean", error)
    sheet.mistake(
        "divided-by-n",
        sd / n,
        "The variance is divided by n, so the standard deviation is divided by √n.",
    )
    sheet.mistake("one-draw", sd, "That is the spread of one value. Divide it by √n.")

    sheet.number(
        "z", f"z-score of a sample mean of {figure(x, 7)}", z, follow=lambda error: (x - mu) / error
    )
    sheet.mistake(
        "flipped", -z, "Subtract the distribution's mean from the value, not the other way round."
    )

    sheet.number(
        "chance",
        f"P(the sample mean exceeds {figure(x, 7)})",
        chance,
        follow=lambda z: _upper_tail(z),
    )
    sheet.mistake(
        "wrong-tail",
        _upper_tail(-z),
        "That is Φ(z), the probability of a smaller mean. Subtract it from 1.",
    )

    sheet.step("The sample mean is normal, with the same mean and 1/n of the variance.")
    sheet.step("Its standard deviation", fill("{}/sqrt({})", sd, n), error)
    sheet.step("z", fill("({} - {})/{}", x, mu, error), z)
    if z < 0:
        sheet.step(f"By symmetry, 1 − Φ(z) = Φ({figure(-z)})", value=chance)
    else:
        sheet.step("1 − Φ(z)", fill("1 - {}", _upper_tail(-z)), chance)
    sheet.picture(densities, mu, sd, error, x)


def _upper_tail(z: float) -> float:
    return math.erfc(z / math.sqrt(2)) / 2


def densities(mu: float, sd: float, error: float, x: float) -> Plot:
    def density(at: Array, spread: float) -> Array:
        return np.asarray(np.exp(-(((at - mu) / spread) ** 2) / 2) / (spread * np.sqrt(2 * np.pi)))

    across = span(mu - 5 * error, mu + 5 * error, x)
    heights = from_zero(density(np.array(mu), error))
    layers = (
        curve(lambda at: density(at, error), across, "sample mean"),
        curve(lambda at: density(at, sd), across, "one value", Ink.SECOND),
        guide(x, heights, "threshold"),
    )
    return Plot(layers, x_range=across, y_range=heights, x_label="value", y_label="density")


TWIST = Twist("the sample is four times as large", given="n", change=times(4), part="z")
