"""Kernels, the feature maps behind them, and Gram matrices."""

import math
from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


def polynomial(x: Array, z: Array, c: float, degree: int) -> float:
    return float((x @ z + c) ** degree)


@dataclass(frozen=True)
class Rbf:
    squared_distance: float
    kernel: float


def rbf(x: Array, z: Array, gamma: float) -> Rbf:
    squared_distance = np.sum((x - z) ** 2)
    return Rbf(squared_distance, np.exp(-gamma * squared_distance))


def quadratic_features(x: Array, dimensions: int, cross_weight: float = math.sqrt(2)) -> Array:
    """The first 3, 5 or 6 of (x₁², √2·x₁x₂, x₂², √2·x₁, √2·x₂, 1)."""
    x1, x2 = x
    return np.array([x1**2, cross_weight * x1 * x2, x2**2, *cross_weight * x, 1])[:dimensions]


def xor_lift(x: Array) -> Array:
    return np.append(x, x.prod())


def ring_fold(x: Array, shift: float) -> Array:
    """Where a point of the outer ring goes: (shift - x₂, shift - x₁), plus |x₁ - x₂| on each."""
    return np.asarray(shift - x[::-1] + abs(x[0] - x[1]))


def monomials_up_to(features: int, degree: int) -> int:
    """The constant is one of them."""
    return math.comb(features + degree, degree)


def monomials_of(features: int, degree: int) -> int:
    return math.comb(features + degree - 1, degree)


@dataclass(frozen=True)
class Spectrum:
    centre: float
    radius: float
    eigenvalues: Array  # the smaller first
    semi_definite: bool


def spectrum(gram: Array) -> Spectrum:
    """Of a symmetric 2 by 2 matrix."""
    (a, b), (_, d) = gram
    centre, radius = (a + d) / 2, np.hypot((a - d) / 2, b)
    if math.isclose(radius, abs(centre), rel_tol=1e-12):  # singular, but for rounding
        radius = abs(centre)
    return Spectrum(centre, radius, np.array([centre - radius, centre + radius]), centre >= radius)
