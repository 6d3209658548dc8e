"""What a learning rate does on a quadratic loss, and how it is scheduled."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from quizzer.maths.optimisers import Weights


class Regime(Enum):
    MONOTONE = auto()
    ONE_STEP = auto()
    OSCILLATING = auto()
    CYCLE = auto()
    DIVERGENT = auto()


@dataclass(frozen=True)
class Bowl:
    """The loss a(w - target)²."""

    a: float
    target: float

    @property
    def curvature(self) -> float:
        return 2 * self.a

    def gradient(self, w: Weights) -> Weights:
        return self.curvature * (w - self.target)

    def after(self, steps: int, w0: float, eta: float) -> float:
        """Returns w after this many steps of plain gradient descent, in closed form."""
        if w0 == self.target:  # w never moves, and the power below might overflow
            return w0
        shrinkage: float = error_multiplier(eta, self.curvature) ** steps
        return self.target + (w0 - self.target) * shrinkage


def error_multiplier(eta: float, curvature: Weights) -> Weights:
    """Returns the factor by which one step of gradient descent multiplies w - target."""
    return 1 - eta * curvature


def rate_limit(curvature: float) -> float:
    return 2 / curvature


def regime(eta: float, curvature: float) -> Regime:
    # The multiplier would round to 1 for a tiny rate, so compare the share that a step removes.
    share_removed = eta * curvature
    if math.isclose(share_removed, 1):
        return Regime.ONE_STEP
    if math.isclose(share_removed, 2) or share_removed == 0:
        return Regime.CYCLE
    if 0 < share_removed < 2:
        return Regime.MONOTONE if share_removed < 1 else Regime.OSCILLATING
    return Regime.DIVERGENT


def converges(eta: float, curvature: float) -> bool:
    return regime(eta, curvature) not in (Regime.CYCLE, Regime.DIVERGENT)


def steps_to_shrink(distance: float, tolerance: float, multiplier: float) -> float:
    """Returns the fewest steps that bring the distance within `tolerance`, or infinity."""
    if distance <= tolerance:
        return 0
    if abs(multiplier) >= 1:
        return math.inf
    if abs(multiplier) * distance <= tolerance:
        return 1
    # Round first, so that landing exactly on the tolerance costs no extra step.
    return math.ceil(round(math.log(tolerance / distance, abs(multiplier)), 9))


def cosine_rate(eta_max: float, eta_min: float, period: int, t: int, warmup: int = 0) -> float:
    """The rate rises linearly over the warm-up, then falls along a cosine until `period`."""
    if t < warmup:
        return eta_max * t / warmup
    progress = (t - warmup) / (period - warmup)
    return float(eta_min + (eta_max - eta_min) * (1 + np.cos(np.pi * progress)) / 2)
