import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    Vector,
    figure,
    fill,
    require,
)
from quizzer.maths import Array


def draw(rng: Dice) -> Givens:
    line = sorted(rng.integers(7, -9, 14, distinct=True))
    cut = rng.choice([3, 4])
    return {
        "negatives": rng.shuffled(line[:cut]),
        "positives": rng.shuffled(line[cut:]),
        "removed": rng.choice(line + 2 * line[cut - 1 : cut + 1]),
    }


def solve(sheet: Sheet, negatives: Vector, positives: Vector, removed: Number) -> None:
    old_low, old_high = negatives.max(), positives.min()
    require(
        old_low < old_high,
        "The classes overlap or are reversed. Put every negative below every positive.",
    )
    require(
        removed in negatives or removed in positives,
        "removed is not a training point. Give one of the negatives or positives.",
    )
    kept = [np.delete(side, np.flatnonzero(side == removed)[:1]) for side in (negatives, positives)]
    require(all(map(len, kept)), "That removes the last point of a class. Give the class another.")
    low, high = kept[0].max(), kept[1].min()
    width, boundary = high - low, (low + high) / 2
    moved = (low, high) != (old_low, old_high)

    sheet.say(
        sheet.scenario.setting,
        f"Class -1 has {_list_positions(negatives)}. Class +1 has {_list_positions(positives)}.",
    )
    sheet.say(
        f"A hard-margin linear SVM is fitted. Then one point, at {figure(removed, 7)}, "
        "is removed and the SVM is fitted again.",
        "The full margin runs from class to class.",
    )

    stale = "That is the old value; the point was a support vector, so the margin moves."
    sheet.number("width", "Full width of the new margin", width)
    sheet.mistake("half-width", width / 2, "That is one side of the margin; give the whole gap.")
    sheet.mistake("unchanged", old_high - old_low, stale, when=moved)

    sheet.number("boundary", "Position of the new decision boundary", boundary)
    sheet.mistake("unchanged", (old_low + old_high) / 2, stale, when=moved)
    sheet.mistake(
        "class-means",
        (kept[0].mean() + kept[1].mean()) / 2,
        "That is midway between the class means; only the closest point of each class counts.",
    )

    sheet.step("Only the closest point of each class holds the margin in place.")
    sheet.step(
        f"The point at {figure(removed, 7)} was one of them, so the next in its class takes over."
        if moved
        else f"Those at {figure(low, 7)} and {figure(high, 7)} are still there, so nothing changes."
    )
    sheet.step("Width", fill("{} - {}", high, low), width)
    sheet.step("Boundary", fill("({} + {})/2", low, high), boundary)
    sheet.step("Removing a point can widen a hard margin, but never narrow it.")


def _list_positions(points: Array) -> str:
    """Lists the points without brackets, which would suggest one point's coordinates."""
    *rest, last = (figure(point, 7) for point in points)
    return f"points at {', '.join(rest)} and {last}" if rest else f"a point at {last}"
