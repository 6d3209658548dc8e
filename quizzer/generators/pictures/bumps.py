"""Bell-shaped curves, read off at one place."""

from collections.abc import Sequence

import numpy as np

from quizzer.figures import figure
from quizzer.generators.kit.layers import (
    UNIT,
    by_class,
    curve,
    drawable,
    from_zero,
    guide,
    markers,
    span,
)
from quizzer.maths import Array
from quizzer.maths.bayes import gaussian_density
from quizzer.picture import Ink, Layer, Plot


def rbf_falloff(distance: float, gamma: float) -> Plot:
    drawable(0 < gamma * distance**2 < 100)
    across, kernel = from_zero(distance, 2 / np.sqrt(gamma)), np.exp(-gamma * distance**2)
    layers: list[Layer] = [
        guide((0, distance, distance), (kernel, kernel, 0)),
        curve(lambda d: np.exp(-gamma * d**2), across, f"γ = {figure(gamma)}"),
        markers(distance, kernel, f"K = {figure(kernel)} at distance {figure(distance)}"),
    ]
    return Plot(layers, across, UNIT, "distance", "K", "Similarity fades with distance")


def class_densities(x: float, means: Array, variances: Array, classes: Sequence[str]) -> Plot:
    deviations = np.sqrt(variances)
    across = span(x, means - 3 * deviations, means + 3 * deviations, pad=0.02)
    drawable(across[1] - across[0] < 40 * deviations.min())  # else the samples miss the peak
    up = from_zero(gaussian_density(0, np.zeros(2), variances))
    at_x = gaussian_density(x, means, variances)
    layers: list[Layer] = [
        guide(x, up, f"x = {figure(x)}"),
        curve(lambda at: gaussian_density(at, means[0], variances[0]), across),
        curve(
            lambda at: gaussian_density(at, means[1], variances[1]),
            across,
            ink=Ink.SECOND,
            dashed=True,
        ),
        *by_class(np.full(2, x), at_x, np.array([1, 0]), classes),
    ]
    return Plot(layers, across, up, "x", "density", "Each class's density, before the priors")
