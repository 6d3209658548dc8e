"""Bayes' rule for two classes, and the normal density."""

import numpy as np

from quizzer.maths import Array


def two_class_scores(prior: float, likelihoods: Array) -> Array:
    """Multiplies each class's likelihood by its prior. `prior` is that of the first class."""
    return np.asarray(np.array([prior, 1 - prior]) * likelihoods)


def gaussian_density(x: float, means: Array, variances: Array) -> Array:
    return np.asarray(
        np.exp(-((x - means) ** 2) / (2 * variances)) / gaussian_normaliser(variances)
    )


def gaussian_normaliser(variances: Array) -> Array:
    return np.asarray(np.sqrt(2 * np.pi * variances))
