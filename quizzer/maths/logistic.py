"""The sigmoid, its inverse, and the cross-entropy of a yes-or-no prediction."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


def logistic_loss(margin: float) -> float:
    """Computes ln(1 + exp(-margin)) without overflow."""
    return np.float64(np.logaddexp(0, -margin))


def sigmoid(z: float) -> float:
    return np.float64(np.exp(-logistic_loss(z)))


def logit(p: float) -> float:
    return np.float64(np.log(p / (1 - p)))


def bce_slope(z: float, y: int) -> float:
    """Computes sigmoid(z) - y in a form that stays precise when the two nearly cancel."""
    return -sigmoid(-z) if y else sigmoid(z)


@dataclass(frozen=True)
class BinaryCrossEntropy:
    losses: Array
    mean: float


def bce(y: Array, p: Array) -> BinaryCrossEntropy:
    with np.errstate(divide="ignore"):  # the branch not taken may be ln 0
        losses = -np.where(y == 1, np.log(p), np.log1p(-p))
    return BinaryCrossEntropy(losses, losses.mean())
