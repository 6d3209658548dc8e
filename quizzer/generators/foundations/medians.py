"""The working for a median, which skills in several topics show."""

import numpy as np

from quizzer.generators.kit import Sheet, figures, fill
from quizzer.maths import Array


def median_step(sheet: Sheet, values: Array) -> None:
    ordered, half = np.sort(values), len(values) // 2
    working = None if len(values) % 2 else fill("({} + {})/2", *ordered[half - 1 : half + 1])
    sheet.step(f"Median of {figures(ordered, 7)}", working, np.median(values))


def unsorted_mistake(sheet: Sheet, values: Array) -> None:
    middle = (values[(len(values) - 1) // 2] + values[len(values) // 2]) / 2
    sheet.mistake("not-sorted", middle, "That is the middle of the list as given; sort it first.")
