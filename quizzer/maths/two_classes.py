"""Made-up data sets of two equally common classes in the plane."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from quizzer.maths import Array

Layout = Callable[[Generator, Array], Array]  # draws a point for each label


@dataclass(frozen=True)
class Sample:
    points: Array
    y: Array  # -1 or +1

    def accuracy(self, scores: Array) -> float:
        """A score above zero predicts +1."""
        return float(np.mean((scores > 0) == (self.y > 0)))


def draw(layout: Layout, count: int, rng: Generator) -> Sample:
    y = np.resize([1, -1], count)
    return Sample(layout(rng, y), y)


def separable(rng: Generator, y: Array) -> Array:
    """Either side of an empty slanting strip."""
    across, along = y * rng.uniform(0.6, 2.4, len(y)), rng.uniform(-1.8, 1.8, len(y))
    return np.column_stack([across - 0.4 * along, along])


def overlapping(rng: Generator, y: Array) -> Array:
    return rng.normal(np.outer(y, [0.95, 0.4]), [1.0, 0.85])


def xor(rng: Generator, y: Array) -> Array:
    """Four clouds, with a class on each diagonal."""
    right = np.resize([1, 1, -1, -1], len(y))
    return rng.normal(np.column_stack([1.5 * right, 1.15 * right * y]), [0.6, 0.45])


def rings(rng: Generator, y: Array) -> Array:
    radius = rng.normal(np.where(y > 0, 0.75, 1.95), 0.2)
    # Nearly even angles, so that a few points still look like rings.
    angle = 2 * np.pi * (np.arange(len(y)) + rng.uniform(-0.5, 0.5, len(y))) / len(y)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def wave(rng: Generator, y: Array) -> Array:
    """Above and below a wave, with some points on the wrong side of it."""
    across = rng.uniform(-3, 3, len(y))
    return np.column_stack([across, rng.normal(0.8 * np.sin(1.1 * across) + 0.95 * y, 0.85)])
