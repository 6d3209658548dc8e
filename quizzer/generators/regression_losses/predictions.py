"""A small table of truths and predictions, for the skills that start from one."""

import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, same_length
from quizzer.maths import Array


def draw_predictions(rng: Dice) -> Givens:
    n = rng.randint(4, 5)
    y = rng.integers(n, 12, 45, distinct=True)
    misses = np.multiply(rng.labels(n, (-1, 1)), rng.integers(n, 1, 7))
    return {"y": y, "y_hat": y + misses}


def show_predictions(sheet: Sheet, y: Array, y_hat: Array) -> None:
    same_length(y=y, y_hat=y_hat)
    sheet.say(sheet.scenario.setting)
    sheet.table(
        [sheet.scenario.item, *range(1, len(y) + 1)], ["Truth y", *y], ["Prediction ŷ", *y_hat]
    )
