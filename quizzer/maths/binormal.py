"""A classifier whose logits are normal in each class, with unit variance."""

import math
from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array

_TAIL = 6  # standard deviations, beyond which a class is all on one side
_CURVE_POINTS = 241


@dataclass(frozen=True)
class Curves:
    """From the highest threshold to the lowest."""

    fpr: Array
    recall: Array
    precision: Array

    @property
    def roc_area(self) -> float:
        return float(np.trapezoid(self.recall, self.fpr))

    @property
    def pr_area(self) -> float:
        return float(np.trapezoid(self.precision, self.recall))


def share_above(logit: float, mean: float) -> float:
    return math.erfc((logit - mean) / math.sqrt(2)) / 2


def score_density(scores: Array, mean: float) -> Array:
    """The density of sigmoid(logit), for scores strictly between 0 and 1."""
    spread = scores * (1 - scores) * math.sqrt(2 * math.pi)
    density: Array = np.exp(-((np.log(scores / (1 - scores)) - mean) ** 2) / 2) / spread
    return density


def curves(positive_mean: float, negative_mean: float, base_rate: float) -> Curves:
    logits = np.linspace(positive_mean + _TAIL, negative_mean - _TAIL, _CURVE_POINTS)
    recall = np.array([share_above(logit, positive_mean) for logit in logits])
    fpr = np.array([share_above(logit, negative_mean) for logit in logits])
    hits = recall * base_rate
    return Curves(fpr, recall, hits / (hits + fpr * (1 - base_rate)))
