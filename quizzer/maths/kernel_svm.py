"""Training a soft-margin SVM with any kernel: ½‖w‖² + C·Σξ, through its dual."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array
from quizzer.maths.neighbours import squared_distances

Kernel = Callable[[Array, Array], Array]  # each row of one against each row of the other

_GAP = 1e-13  # the mean product of a distance to a bound and that bound's price, when done
_MOST_STEPS = 100


def linear_kernel(a: Array, b: Array) -> Array:
    # Not @, whose BLAS threads cost more than so thin a product does.
    return np.asarray(np.einsum("ik,jk->ij", a, b))


def polynomial_kernel(degree: int) -> Kernel:
    """(x·z + 1)^degree."""

    def kernel(a: Array, b: Array) -> Array:
        base = linear_kernel(a, b) + 1
        # A power of a negative number takes NumPy many times longer than these products.
        return np.asarray(math.prod([base] * degree))

    return kernel


def rbf_kernel(gamma: float) -> Kernel:
    return lambda a, b: np.exp(-gamma * squared_distances(a, b))


@dataclass(frozen=True)
class Svm:
    kernel: Kernel
    points: Array
    y: Array  # -1 or +1
    alpha: Array
    b: float

    @property
    def is_support(self) -> Array:
        return self.alpha > 0

    def scores(self, queries: Array) -> Array:
        kept = self.is_support
        similarities = self.kernel(queries, self.points[kept])
        return np.asarray(np.einsum("ij,j", similarities, (self.alpha * self.y)[kept]) + self.b)


def train(kernel: Kernel, points: Array, y: Array, c: float) -> Svm:
    gram = kernel(points, points)
    alpha = c * _solve_dual(c * gram * np.outer(y, y), y)
    return Svm(kernel, points, y, alpha, _bias(y - gram @ (alpha * y), y, alpha, c))


def _solve_dual(q: Array, y: Array) -> Array:
    """The a in [0, 1]ⁿ with y·a = 0 that minimises ½aᵀQa − Σa. It is α/C.

    An interior-point method: it takes a few dozen Newton steps however badly Q is conditioned,
    where SMO can take millions of small ones with a large C and a polynomial kernel.
    """
    n = len(y)
    room = np.full((2, n), 0.5)  # above 0, and below 1
    price = np.ones((2, n))  # the multipliers of those two bounds
    side = np.array([[1.0], [-1.0]])
    b = 0.0
    bordered = np.block([[q, y[:, None]], [y, 0]])
    for _ in range(_MOST_STEPS):
        gap = np.mean(room * price)
        if gap < _GAP:
            # At the optimum, a bound has either no room or no price.
            return np.select([room[0] < price[0], room[1] < price[1]], [0.0, 1.0], room[0])
        pull = 0.2 * gap / room
        system = bordered + np.diag(np.append((price / room).sum(axis=0), 0))
        wanted = np.append(1 + pull[0] - pull[1], 0) - bordered @ np.append(room[0], b)
        newton = np.linalg.solve(system, wanted)
        d_room = side * newton[:n]
        d_price = pull - price - price / room * d_room
        # Stop just short of whichever would reach zero first.
        length = 1 / max(1, -(d_room / room).min() / 0.99, -(d_price / price).min() / 0.99)
        room, price, b = room + length * d_room, price + length * d_price, b + length * newton[n]
    raise ArithmeticError("The SVM's dual did not converge.")


def _bias(on_margin: Array, y: Array, alpha: Array, c: float) -> float:
    """The middle of the values of b that the KKT conditions allow, often a single one.

    `on_margin` is the b that would put each point on its margin.
    """
    not_inside, not_beyond = alpha < c, alpha > 0
    floor = on_margin[np.where(y > 0, not_inside, not_beyond)].max()
    ceiling = on_margin[np.where(y > 0, not_beyond, not_inside)].min()
    return float(floor + ceiling) / 2
