"""Mini-batches: their noise, their number and the gradient they give."""

import math

from quizzer.maths import Array


def noise_ratio(old: int, new: int) -> float:
    """The standard deviation of a batch's mean gradient, new size over old."""
    return math.sqrt(old / new)


def batch_count(examples: int, batch: int, keep_last: bool) -> int:
    full, left_over = divmod(examples, batch)
    return full + (keep_last and left_over > 0)


def example_gradients(x: Array, y: Array, w: float) -> Array:
    """The slope in w of each example's (y - wx)²."""
    return 2 * (w * x - y) * x
