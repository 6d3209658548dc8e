"""A two-sided z-test that is repeated as the data arrive, and stops once it is significant."""

import numpy as np

from quizzer.maths import Array

# Gauss-Legendre quadrature. This many nodes are enough for 50 looks.
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(128)


def stopped_by_look(final_z: float, critical: float, looks: int) -> Array:
    """Returns the chance that |z| has passed `critical` by each of the evenly spaced looks.

    `final_z` is the mean of z at the last look. Each batch of data adds a normal step of variance 1
    to a total, and z at look k is that total divided by √k. The distribution of the total, among
    the tests that are still running, is carried from one look to the next.
    """
    drift = final_z / np.sqrt(looks)
    totals, masses = np.zeros(1), np.ones(1)
    running: list[float] = []
    for look in range(1, looks + 1):
        bound = critical * np.sqrt(look)
        gaps = np.subtract.outer(bound * _NODES, totals + drift)
        densities = np.exp(-(gaps**2) / 2) @ masses / np.sqrt(2 * np.pi)
        totals, masses = bound * _NODES, bound * _WEIGHTS * densities
        running.append(masses.sum())
    return np.array([1 - share for share in running])
