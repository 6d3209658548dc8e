"""Distances, and the predictions that nearest neighbours make from them."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


@dataclass(frozen=True)
class Vote:
    voters: list[int]  # nearest first
    ones: int
    share: float
    prediction: int


def minkowski(gaps: Array, order: float) -> Array:
    """The length of each row of gaps: Manhattan for order 1, Euclidean for order 2."""
    return np.asarray((np.abs(gaps) ** order).sum(axis=-1) ** (1 / order))


def squared_distances(a: Array, b: Array) -> Array:
    """Returns the squared distance from each row of a to each row of b."""
    return np.asarray(sum(np.subtract.outer(u, v) ** 2 for u, v in zip(a.T, b.T, strict=True)))


def nearest_first(distances: Array) -> list[int]:
    """Returns the indices in order of distance. Equal distances keep their order."""
    return sorted(range(len(distances)), key=lambda i: _round_for_ties(float(distances[i])))


def tied_at(distances: Array, k: int) -> bool:
    """Whether the k-th nearest point is no nearer than the next."""
    ordered = sorted(map(_round_for_ties, distances))
    return k < len(ordered) and ordered[k - 1] == ordered[k]


def vote(distances: Array, labels: Array, k: int) -> Vote:
    """An unweighted vote between classes 0 and 1. A tie goes to class 0."""
    voters = nearest_first(distances)[:k]
    ones = int(labels[voters].sum())
    return Vote(voters, ones, ones / k, 1 if 2 * ones > k else 0)


def vote_shares(points: Array, labels: Array, queries: Array, k: int) -> Array:
    """For each query, the share of class 1 among its k nearest points by Euclidean distance."""
    voters = np.argpartition(squared_distances(queries, points), k - 1, axis=1)[:, :k]
    return np.asarray(labels[voters].mean(axis=1))


def _round_for_ties(distance: float) -> float:
    # 0.3 - 0.2 and 0.2 - 0.1 are a tie on paper, so they must be one here.
    return float(f"{distance:.11g}")
