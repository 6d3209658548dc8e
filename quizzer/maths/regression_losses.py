"""Losses on a regression's residuals."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


@dataclass(frozen=True)
class Huber:
    quadratic: Array  # whether each residual is within δ
    losses: Array
    slopes: Array  # the derivative of each loss with respect to its residual


def huber(residuals: Array, delta: float) -> Huber:
    quadratic = abs(residuals) <= delta
    losses = np.where(quadratic, residuals**2 / 2, delta * (abs(residuals) - delta / 2))
    return Huber(quadratic, losses, np.clip(residuals, -delta, delta))
