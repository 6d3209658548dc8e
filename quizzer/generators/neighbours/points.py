"""Draws and tables for the skills that measure from a query to stored points."""

from string import ascii_uppercase

import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, figures, same_length, sum_of
from quizzer.maths import Array

EARLIER_POINT_WINS = "Of two equally distant points, the earlier counts as nearer."
CLASS_0_WINS = "A tied vote goes to class 0."


def draw_labelled_points(rng: Dice, count: int) -> Givens:
    query = rng.integers(2, 3, 6)
    grid = [[x, y] for x in range(10) for y in range(10) if [x, y] != query]
    close = [point for point in grid if np.abs(np.subtract(point, query)).max() <= 4]
    return {
        "points": rng.sample(close, count),
        "labels": rng.labels(count, (0, 1), least=2),
        "query": query,
    }


def gaps_to(query: Array, points: Array) -> Array:
    same_length(query=query, **{"each row of points": points[0]})
    return np.asarray(points - query)


def point_names(count: int) -> list[str]:
    if count <= len(ascii_uppercase):
        return list(ascii_uppercase[:count])
    return [f"P{i + 1}" for i in range(count)]


def show_labelled_points(sheet: Sheet, points: Array, labels: Array) -> list[str]:
    same_length(points=points, labels=labels)
    names = point_names(len(points))
    sheet.say(sheet.scenario.setting)
    sheet.table(["Point", *names], ["At", *(figures(p, 7) for p in points)], ["Class", *labels])
    return names


def euclidean_working(gaps: Array) -> str:
    return f"sqrt({sum_of('{}**2', gaps)})"
