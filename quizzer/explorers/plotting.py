"""Converts arrays of coordinates to a picture's points, and angles to directions."""

import numpy as np

from quizzer.maths import Array
from quizzer.picture import Point


def points(x: Array, y: Array) -> list[Point]:
    return list(zip(x.tolist(), y.tolist(), strict=True))


def unit_vector(degrees: float) -> Array:
    """The angle is measured anticlockwise from the horizontal axis."""
    radians = np.radians(degrees)
    return np.array([np.cos(radians), np.sin(radians)])
