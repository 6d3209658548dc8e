"""What happens as a threshold moves down a list of scores. A score at the threshold is flagged."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from quizzer.maths import Array
from quizzer.maths.confusion import Confusion


@dataclass(frozen=True)
class Move:
    """Lowering the threshold to the next distinct score."""

    threshold: float
    before: Confusion
    after: Confusion

    @property
    def new_positives(self) -> float:
        return self.after.tp - self.before.tp

    @property
    def new_negatives(self) -> float:
        return self.after.fp - self.before.fp

    @property
    def roc_strip(self) -> float:
        """The area under this stretch of the ROC curve."""
        width = self.new_negatives / self.after.negatives
        return width * (self.before.recall + self.after.recall) / 2


def at_threshold(scores: Array, labels: Array, threshold: float) -> Confusion:
    return Confusion.of(scores >= threshold, labels)


def sweep(scores: Array, labels: Array) -> list[Move]:
    thresholds = np.unique(scores)[::-1]
    matrices = [at_threshold(scores, labels, threshold) for threshold in (np.inf, *thresholds)]
    return [Move(t, *pair) for t, pair in zip(thresholds, pairwise(matrices), strict=True)]


def average_precision(moves: list[Move]) -> float:
    return sum(m.new_positives * m.after.precision for m in moves) / moves[0].after.positives


def pr_trapezoids(moves: list[Move]) -> float:
    """The area under straight lines through the PR points, from recall 0 and precision 1."""
    heights = pairwise([1.0, *(move.after.precision for move in moves)])
    area = sum(m.new_positives * sum(ends) / 2 for m, ends in zip(moves, heights, strict=True))
    return area / moves[0].after.positives


def precision_at_each_rank(scores: Array, labels: Array) -> tuple[Array, Array]:
    """The labels from the top score down, positives first within a tie, and the precisions."""
    ranked = labels[np.lexsort((-labels, -scores))]
    return ranked, np.cumsum(ranked) / np.arange(1, len(ranked) + 1)
