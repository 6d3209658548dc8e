"""Bayes' rule, and likelihoods for binary and continuous features."""

import math

import numpy as np

from quizzer.maths import Array

# Half the smallest positive float64, 2**-1074: anything up to this rounds to 0.
LOG10_OF_UNDERFLOW = -1075 * math.log10(2)


def two_class_scores(prior: float, likelihoods: Array) -> Array:
    """Prior times likelihood, given the prior of the first class."""
    return np.asarray(np.array([prior, 1 - prior]) * likelihoods)


def gaussian_density(x: float, means: Array, variances: Array) -> Array:
    return np.asarray(np.exp(-((x - means) ** 2) / (2 * variances)) / gaussian_scale(variances))


def gaussian_scale(variances: Array) -> Array:
    return np.asarray(np.sqrt(2 * np.pi * variances))


def bernoulli_factors(probabilities: Array, present: Array) -> Array:
    return np.where(present, probabilities, 1 - probabilities)
