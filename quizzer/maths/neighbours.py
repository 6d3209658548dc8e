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
    """From each row of a to each row of b."""
    return np.asarray(sum(np.subtract.outer(u, v) ** 2 for u, v in zip(a.T, b.T, strict=True)))


def cosine_similarity(a: Array, b: Array) -> float:
    return float(a @ b / (minkowski(a, 2) * minkowski(b, 2)))


def nearest_first(distances: Array) -> list[int]:
    """Equal distances keep their order."""
    return sorted(range(len(distances)), key=lambda i: _without_dust(float(distances[i])))


def tied_at(distances: Array, k: int) -> bool:
    """Whether the k-th nearest point is no nearer than the next."""
    ordered = sorted(map(_without_dust, distances))
    return k < len(ordered) and ordered[k - 1] == ordered[k]


def vote(distances: Array, labels: Array, k: int) -> Vote:
    """An unweighted vote between classes 0 and 1. A tie goes to class 0."""
    voters = nearest_first(distances)[:k]
    ones = int(labels[voters].sum())
    return Vote(voters, ones, ones / k, int(2 * ones > k))


def vote_shares(points: Array, labels: Array, queries: Array, k: int) -> Array:
    """For each query, the share of class 1 among its k nearest points by Euclidean distance."""
    voters = np.argpartition(squared_distances(queries, points), k - 1, axis=1)[:, :k]
    return np.asarray(labels[voters].mean(axis=1))


def weighted_mean(values: Array, weights: Array) -> float:
    return float(weights @ values / weights.sum())


def box_share(side: float, dimensions: int) -> float:
    """The share of the unit cube that a box fills."""
    return side**dimensions


def box_side(share: float, dimensions: int) -> float:
    return float(share ** (1 / dimensions))


def _without_dust(distance: float) -> float:
    # 0.3 - 0.2 and 0.2 - 0.1 are a tie on paper, so they must be one here.
    return float(f"{distance:.11g}")
