"""Lloyd's algorithm for k-means, one step at a time, and two ways to start it."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array
from quizzer.maths.neighbours import squared_distances


@dataclass(frozen=True)
class Clustering:
    centres: Array
    assigned: Array  # for each point, the row of its centre

    def inertia(self, points: Array) -> float:
        return float(np.sum((points - self.centres[self.assigned]) ** 2))


def random_points(points: Array, k: int, rng: np.random.Generator) -> Array:
    return points[rng.permutation(len(points))[:k]]


def plus_plus(points: Array, k: int, rng: np.random.Generator) -> Array:
    chosen = [int(rng.integers(len(points)))]
    while len(chosen) < k:
        squares = squared_distances(points, points[chosen]).min(axis=1)
        chosen.append(rng.choice(len(points), p=squares / squares.sum()))
    return points[chosen]


def steps(points: Array, centres: Array) -> list[Clustering]:
    """Assigns and moves in turn, and ends with the first assignment that changes nothing."""
    taken: list[Clustering] = []
    while True:
        assigned = squared_distances(points, centres).argmin(axis=1)
        taken.append(Clustering(centres, assigned))
        if len(taken) > 1 and np.array_equal(assigned, taken[-2].assigned):
            return taken
        centres = centres.copy()
        for row in set(assigned.tolist()):  # a centre with no points stays where it is
            centres[row] = points[assigned == row].mean(axis=0)
        taken.append(Clustering(centres, assigned))
