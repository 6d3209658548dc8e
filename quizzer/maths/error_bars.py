"""The sampling error of an accuracy, by the normal (Wald) approximation."""

import numpy as np

Z_95 = 1.96


def standard_error(accuracy: float, examples: int) -> float:
    return np.float64(np.sqrt(accuracy * (1 - accuracy) / examples))
