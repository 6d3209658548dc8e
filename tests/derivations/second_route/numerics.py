"""Derivatives, roots and expectations, found with no algebra."""

from itertools import product

import numpy as np

STEP = 1e-5


def derivative(function, at):
    """Takes central differences. The result has the function's axes, and then those of `at`."""
    nudges = STEP * np.eye(np.size(at)).reshape(-1, *np.shape(at))
    slopes = [(function(at + nudge) - function(at - nudge)) / (2 * STEP) for nudge in nudges]
    return np.stack(slopes, axis=-1).reshape(np.shape(slopes[0]) + np.shape(at))


def root(function, low, high):
    """Bisects an interval over which the function rises through zero."""
    assert function(low) < 0 < function(high)
    while high - low > 1e-11:
        middle = (low + high) / 2
        low, high = (middle, high) if function(middle) < 0 else (low, middle)
    return low


def argmin(function, low=-50, high=50):
    return root(lambda at: derivative(function, at), low, high)


def argmax(function, low=-50, high=50):
    return argmin(lambda at: -function(at), low, high)


def skewed(rng, mean, variance):
    """Returns the values and probabilities of a distribution with three outcomes."""
    values, chances = rng.normal(size=3), rng.dirichlet([5, 5, 5])
    gaps = values - chances @ values
    return mean + gaps * np.sqrt(variance / (chances @ gaps**2)), chances


class Outcomes:
    """Every joint outcome of independent variables. `values` has one row per variable."""

    def __init__(self, *distributions):
        values, chances = zip(*distributions, strict=True)
        self.values = np.array(list(product(*values))).T
        self._chances = np.prod(list(product(*chances)), axis=1)

    def mean(self, values):
        return values @ self._chances

    def cov(self, first, second):
        return self.mean((first - self.mean(first)) * (second - self.mean(second)))

    def var(self, values):
        return self.cov(values, values)
