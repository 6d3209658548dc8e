import numpy as np

from quizzer.generators.kit import Dice, Givens, Number, Positive, Sheet, Twist, figure, fill, times
from quizzer.generators.kit.layers import curve, from_zero, span
from quizzer.maths import Array
from quizzer.picture import Ink, Plot


def draw(rng: Dice) -> Givens:
    return {
        "mean": rng.sign()
        * rng.choice([0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.5, 2, 2.5, 3]),
        "variance": rng.choice(
            [0.04, 0.1, 0.16, 0.2, 0.25, 0.3, 0.36, 0.4, 0.5, 0.6, 1.5, 2, 2.5, 3, 4, 5]
        ),
    }


def solve(sheet: Sheet, mean: Number, variance: Positive) -> None:
    divergence = _from_standard(mean, variance)
    sheet.say(
        sheet.scenario.setting,
        "For one input and one latent dimension, its encoder gives a Gaussian q with mean",
        f"μ = {figure(mean, 7)} and variance v = {figure(variance, 7)}.",
    )
    sheet.say(f"The prior p is N(0, 1). Use ln v ≈ {figure(np.log(variance), 6)}.")

    sheet.number("kl", "KL(q ‖ p), in nats", divergence)
    sheet.mistake(
        "reversed",
        ((mean**2 + 1) / variance - 1 + np.log(variance)) / 2,
        "That is KL(p ‖ q). The VAE's penalty takes the expectation under the encoder's q.",
    )
    sheet.mistake(
        "standard-deviation",
        _from_standard(mean, np.sqrt(variance)),
        "You used the standard deviation in place of v. The formula takes the variance.",
    )
    sheet.mistake(
        "squared-variance",
        _from_standard(mean, variance**2),
        "You treated v as a standard deviation and squared it. It is already the variance.",
    )
    sheet.mistake("no-half", 2 * divergence, "You left out the factor of ½.")

    sheet.step("Against a standard normal prior, KL(q ‖ p) = ½(μ² + v − 1 − ln v).")
    sheet.step("KL", fill("({}**2 + {} - 1 - ln({}))/2", mean, variance, variance), divergence)
    sheet.step("It is 0 only when μ = 0 and v = 1, so it pulls q towards the prior.")
    sheet.picture(_densities, mean, variance)


def _from_standard(mean: float, variance: float) -> float:
    return float(mean**2 + (variance - 1 - np.log(variance))) / 2


def _densities(mean: float, variance: float) -> Plot:
    def density(z: Array | float, mean: float, variance: float) -> Array:
        return np.asarray(
            np.exp(-((z - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
        )

    reach = 3 * np.sqrt(variance)
    across = span(-3, 3, mean - reach, mean + reach, pad=0)
    layers = (
        curve(lambda z: density(z, mean, variance), across, "encoder q"),
        curve(lambda z: density(z, 0, 1), across, "prior p", Ink.SECOND),
    )
    heights = from_zero(density(mean, mean, variance), density(0, 0, 1))
    return Plot(layers, across, heights, "z", "density", "The KL term pulls q towards p")


TWIST = Twist("μ is twice as far from 0", given="mean", change=times(2), part="kl")
