"""Putting a feature on a standard scale."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


@dataclass(frozen=True)
class Standardised:
    mean: float
    deviations: Array
    std: float
    z: Array


def standardise(values: Array, ddof: int) -> Standardised:
    deviations = values - values.mean()
    std = np.sqrt(deviations @ deviations / (len(values) - ddof))
    return Standardised(values.mean(), deviations, std, deviations / std)


def to_unit_range(x: float, low: float, high: float) -> float:
    return (x - low) / (high - low)


def from_unit_range(scaled: float, low: float, high: float) -> float:
    return low + scaled * (high - low)
