"""Margins of linear classifiers: the hinge loss and the hard-margin SVM."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


@dataclass(frozen=True)
class Hinge:
    margins: Array
    losses: Array
    mean: float


def hinge(y: Array, score: Array) -> Hinge:
    margins = y * score
    losses = np.maximum(0.0, 1 - margins)
    return Hinge(margins, losses, losses.mean())


@dataclass(frozen=True)
class Margin:
    norm: float
    width: float  # between the planes w·x + b = ±1


def margin(w: Array) -> Margin:
    norm = np.sqrt(w @ w)
    return Margin(norm, 2 / norm)


@dataclass(frozen=True)
class TwoPointSvm:
    gap: Array  # from the negative point to the positive
    squared_distance: float
    w: Array
    b: float
    width: float


def two_point_svm(positive: Array, negative: Array) -> TwoPointSvm:
    gap = positive - negative
    squared_distance = gap @ gap
    w = 2 * gap / squared_distance
    b = -(w @ (positive + negative)) / 2
    return TwoPointSvm(gap, squared_distance, w, b, np.sqrt(squared_distance))
