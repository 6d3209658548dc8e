"""The sampling error of an accuracy, by the normal (Wald) approximation."""

import math
from dataclasses import dataclass

import numpy as np

Z_95 = 1.96


def standard_error(accuracy: float, examples: int) -> float:
    return np.float64(np.sqrt(accuracy * (1 - accuracy) / examples))


@dataclass(frozen=True)
class Comparison:
    se_a: float
    se_b: float
    se_difference: float
    z: float


def compare_independent(accuracy_a: float, accuracy_b: float, examples: int) -> Comparison:
    se_a, se_b = standard_error(accuracy_a, examples), standard_error(accuracy_b, examples)
    se_difference = np.hypot(se_a, se_b)
    return Comparison(se_a, se_b, se_difference, (accuracy_a - accuracy_b) / se_difference)


def examples_needed(accuracy: float, half_width: float) -> float:
    """For a 95% interval of this half-width, before rounding up."""
    return accuracy * (1 - accuracy) * (Z_95 / half_width) ** 2


def whole_examples(examples: float) -> int:
    # Floating point can leave an exact 9604 at 9604.000000000002.
    return math.ceil(examples * (1 - 1e-13))
