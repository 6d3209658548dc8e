"""The soft-margin SVM, its dual, and the points that hold a margin in place."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


@dataclass(frozen=True)
class SoftMargin:
    squared_norm: float
    slacks: Array
    total_slack: float
    objective: float


def soft_margin(w: Array, c: float, margins: Array) -> SoftMargin:
    slacks = np.maximum(0.0, 1 - margins)
    squared_norm, total = np.sum(w**2), slacks.sum()
    return SoftMargin(squared_norm, slacks, total, squared_norm / 2 + c * total)


@dataclass(frozen=True)
class Dual:
    alpha: Array
    w: Array
    biases: Array  # the b that would put each point on its margin


def completed_dual(points: Array, y: Array, known_alpha: Array) -> Dual:
    """The last multiplier is the one that balances the two classes."""
    alpha = np.append(known_alpha, -y[-1] * (known_alpha @ y[:-1]))
    w = (alpha * y) @ points
    return Dual(alpha, w, y - points @ w)


def facing_points(negatives: Array, positives: Array) -> tuple[float, float]:
    """The two ends of the margin on a line where the negatives lie below the positives."""
    return negatives.max(), positives.min()
