"""A binary confusion matrix and the rates read from it. A rate of 0/0 is nan."""

from dataclasses import dataclass
from math import nan, sqrt

import numpy as np

from quizzer.maths import Array


def share(part: float, whole: float) -> float:
    return part / whole if whole else nan


def f_beta(precision: float, recall: float, beta: float = 1) -> float:
    weighted = beta**2 * precision + recall
    return (1 + beta**2) * precision * recall / weighted if weighted else 0.0


@dataclass(frozen=True)
class Confusion:
    """The cells are counts, or expected counts."""

    tp: float
    fp: float
    fn: float
    tn: float

    @classmethod
    def of(cls, flagged: Array, labels: Array) -> "Confusion":
        positive = labels == 1
        cells = (flagged & positive, flagged & ~positive, ~flagged & positive, ~flagged & ~positive)
        return cls(*(int(np.count_nonzero(cell)) for cell in cells))

    @classmethod
    def expected(cls, recall: float, fpr: float, base_rate: float, total: int) -> "Confusion":
        positives, negatives = total * base_rate, total * (1 - base_rate)
        tp, fp = recall * positives, fpr * negatives
        return cls(tp, fp, positives - tp, negatives - fp)

    @property
    def cells(self) -> tuple[float, float, float, float]:
        return self.tp, self.fp, self.fn, self.tn

    @property
    def total(self) -> float:
        return sum(self.cells)

    @property
    def positives(self) -> float:
        return self.tp + self.fn

    @property
    def negatives(self) -> float:
        return self.fp + self.tn

    @property
    def flagged(self) -> float:
        return self.tp + self.fp

    @property
    def cleared(self) -> float:
        return self.fn + self.tn

    @property
    def accuracy(self) -> float:
        return share(self.tp + self.tn, self.total)

    @property
    def precision(self) -> float:
        return share(self.tp, self.flagged)

    @property
    def recall(self) -> float:
        return share(self.tp, self.positives)

    @property
    def f1(self) -> float:
        return share(2 * self.tp, self.flagged + self.positives)

    @property
    def fpr(self) -> float:
        return share(self.fp, self.negatives)

    @property
    def specificity(self) -> float:
        return share(self.tn, self.negatives)

    @property
    def npv(self) -> float:
        return share(self.tn, self.cleared)

    @property
    def balanced_accuracy(self) -> float:
        return (self.recall + self.specificity) / 2

    @property
    def determinant(self) -> float:
        return self.tp * self.tn - self.fp * self.fn

    @property
    def product_of_totals(self) -> float:
        return self.flagged * self.cleared * self.positives * self.negatives

    @property
    def mcc(self) -> float:
        return share(self.determinant, sqrt(self.product_of_totals))


def one_against_rest(matrix: Array) -> list[Confusion]:
    """Returns a binary matrix for each class. The rows of `matrix` are the true classes."""
    tp = np.diag(matrix)
    fp, fn = matrix.sum(axis=0) - tp, matrix.sum(axis=1) - tp
    tn = matrix.sum() - tp - fp - fn
    return [Confusion(*cells) for cells in zip(tp, fp, fn, tn, strict=True)]
