"""Converts arrays of coordinates to a picture's points."""

from quizzer.maths import Array
from quizzer.picture import Point


def points(x: Array, y: Array) -> list[Point]:
    return list(zip(x.tolist(), y.tolist(), strict=True))
