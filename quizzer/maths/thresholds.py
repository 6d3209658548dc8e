"""What happens as a threshold moves down a list of scores. A score at the threshold is flagged."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from quizzer.maths import Array
from quizzer.maths.confusion import Confusion


@dataclass(frozen=True)
class Move:
    """One step down to the next distinct score, with the matrices before and after it."""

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
