"""The normal equation for two weights, solved as it is on paper."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


@dataclass(frozen=True)
class TwoWeightFit:
    determinant: float
    numerators: Array
    w: Array


def two_weight_fit(gram: Array, moments: Array, ridge: float) -> TwoWeightFit:
    """Solves (XᵀX + λI)w = Xᵀy, where `gram` is (a, b, c) for XᵀX = [[a, b], [b, c]]."""
    a, b, c = gram + np.array([ridge, 0, ridge])
    determinant = a * c - b**2
    numerators = np.array([[c, -b], [-b, a]]) @ moments
    return TwoWeightFit(determinant, numerators, numerators / determinant)
