"""The area under the ROC curve, counted over positive-negative pairs."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


@dataclass(frozen=True)
class RankedPairs:
    positives: Array  # their scores, highest first
    negatives: Array
    beaten: Array  # for each positive, how many negatives score lower
    tied: Array  # and how many score the same
    wins: float  # a tie is half a win
    pairs: int
    auc: float


def ranked_pairs(scores: Array, labels: Array) -> RankedPairs:
    positives = np.sort(scores[labels == 1])[::-1]
    negatives = np.sort(scores[labels != 1])[::-1]
    beaten = np.count_nonzero(positives[:, None] > negatives, axis=1)
    tied = np.count_nonzero(positives[:, None] == negatives, axis=1)
    wins = beaten.sum() + tied.sum() / 2
    pairs = len(positives) * len(negatives)
    return RankedPairs(positives, negatives, beaten, tied, wins, pairs, wins / pairs)
