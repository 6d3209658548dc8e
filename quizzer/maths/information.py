"""Entropy and cross-entropy, in nats. An outcome of probability 0 adds nothing."""

import numpy as np

from quizzer.maths import Array

NATS_PER_BIT = np.log(2)


def cross_entropy(p: Array, q: Array) -> float:
    possible = p > 0
    return np.float64(-p[possible] @ np.log(q[possible]))


def entropy(p: Array) -> float:
    return cross_entropy(p, p)
