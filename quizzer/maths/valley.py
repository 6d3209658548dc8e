"""Mini-batch descent on a least-squares problem whose loss is a narrow valley."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

import numpy as np
from numpy.random import Generator

from quizzer.maths import Array
from quizzer.maths.learning_rates import rate_limit
from quizzer.maths.optimisers import GradientDescent, Momentum, Nesterov, Optimiser, State

BLOW_UP = 1000  # a run has diverged once its loss is this many times what it began with
NEAR = 0.05  # a distance from the minimum too small to see
_LAST = 15  # the updates by which a run's ending is judged


@dataclass(frozen=True)
class Valley:
    """The mean squared error of predicting y by x·w."""

    x: Array
    y: Array
    minimum: Array
    curvatures: Array  # the Hessian's eigenvalues
    axes: Array  # its eigenvectors, one a row

    def loss(self, w: Array) -> float:
        return float(np.mean((self.x @ w - self.y) ** 2))

    def excess(self, w: Array) -> Array:
        """The loss above its minimum, for each row of weights."""
        return np.asarray(((w - self.minimum) @ self.axes.T) ** 2 @ self.curvatures / 2)

    def gradient(self, w: Array, batch: Array) -> Array:
        x = self.x[batch]
        return np.asarray(2 * (x @ w - self.y[batch]) @ x / len(batch))

    def contour(self, excess: float) -> Array:
        angle = np.linspace(0, 2 * np.pi, 121)
        circle = np.column_stack([np.cos(angle), np.sin(angle)])
        return np.asarray(self.minimum + circle * np.sqrt(2 * excess / self.curvatures) @ self.axes)


def dig(examples: int, curvatures: Array, tilt: float, minimum: Array, rng: Generator) -> Valley:
    """Random examples, adjusted to give exactly these curvatures and a least loss of 1."""
    axes = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    # Three orthogonal columns of mean square 1: two for the features, one for the residuals.
    columns = np.linalg.qr(rng.uniform(-1, 1, (examples, 3))).Q * np.sqrt(examples)
    x = columns[:, :2] * np.sqrt(curvatures / 2) @ axes
    return Valley(x, x @ minimum + columns[:, 2], minimum, curvatures, axes)


def shuffled_batches(examples: int, size: int, rng: Generator) -> Iterator[Array]:
    """Epoch after epoch, each in a new order."""
    while True:
        order = rng.permutation(examples)
        yield from (order[start : start + size] for start in range(0, examples, size))


class Ending(Enum):
    ARRIVED = auto()
    TRAVELLING = auto()
    BOUNCING = auto()
    DIVERGED = auto()


@dataclass(frozen=True)
class Run:
    path: Array  # row t is the weights after t updates
    ending: Ending

    @property
    def updates(self) -> int:
        return len(self.path) - 1


def descend(
    valley: Valley, optimiser: Optimiser, start: Array, batches: Iterator[Array], updates: int
) -> Run:
    """Stops at divergence, long before anything overflows."""
    ceiling = BLOW_UP * valley.loss(start)
    state, path = State(start), [start]
    for batch in islice(batches, updates):
        state = optimiser.update(state, valley.gradient(optimiser.probe(state), batch))
        path.append(state.w)
        if valley.loss(state.w) > ceiling:
            return Run(np.array(path), Ending.DIVERGED)
    return Run(np.array(path), _ending(np.array(path[-_LAST:]) - valley.minimum))


def stability_limit(optimiser: Optimiser, curvature: float) -> float | None:
    """The rate below which full-batch steps converge, given a quadratic's greatest curvature.

    An adaptive method rescales its steps as it goes, and has no such limit.
    """
    match optimiser:
        case Nesterov(beta=beta):
            return rate_limit(curvature) * (1 + beta) / (1 + 2 * beta)
        case Momentum(beta=beta):
            return rate_limit(curvature) * (1 + beta)
        case GradientDescent():
            return rate_limit(curvature)
    return None


def _ending(offsets: Array) -> Ending:
    distances = np.linalg.norm(offsets, axis=1)
    if distances.max() < NEAR:
        return Ending.ARRIVED
    walked = np.linalg.norm(np.diff(offsets, axis=0), axis=1).sum()
    return Ending.TRAVELLING if distances[0] - distances[-1] > walked / 4 else Ending.BOUNCING
