"""The table of targets and predictions that this topic's skills share."""

import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, same_length
from quizzer.maths import Array


def draw_predictions(rng: Dice, largest_error: int) -> Givens:
    """Draws targets whose mean is a whole number, and errors of both signs and different sizes."""
    count = rng.choice([4, 4, 5])
    y = rng.integers(count, 20, 55, distinct=True)
    y[-1] += -sum(y) % count
    sizes = rng.integers(count, 1, largest_error, distinct=True)
    return {"y": y, "y_hat": y + np.multiply(sizes, rng.labels(count, (-1, 1)))}


def show_predictions(sheet: Sheet, y: Array, y_hat: Array) -> None:
    same_length(y=y, y_hat=y_hat)
    sheet.say(sheet.scenario.setting)
    sheet.table(
        [sheet.scenario.item, *range(1, len(y) + 1)], ["Actual y", *y], ["Predicted ŷ", *y_hat]
    )
