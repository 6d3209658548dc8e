"""The straight line through some points that is best by squared error, or by absolute error."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array
from quizzer.maths.least_squares import two_weight_fit


@dataclass(frozen=True)
class FittedLine:
    slope: float
    intercept: float

    def at(self, x: Array) -> Array:
        return self.slope * x + self.intercept


def least_squares_line(x: Array, y: Array) -> FittedLine:
    gram, moments = np.array([x @ x, x.sum(), len(x)]), np.array([x @ y, y.sum()])
    return FittedLine(*two_weight_fit(gram, moments, ridge=0).w)


def least_absolute_line(x: Array, y: Array) -> FittedLine:
    """Some best line passes through two of the points, so trying every pair is exact."""
    left, right = np.nonzero(x[:, None] < x)
    slopes = (y[right] - y[left]) / (x[right] - x[left])
    intercepts = y[left] - slopes * x[left]
    best = abs(slopes[:, None] * x + intercepts[:, None] - y).sum(axis=1).argmin()
    return FittedLine(slopes[best], intercepts[best])
