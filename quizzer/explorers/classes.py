"""The class colours, decision regions and accuracies that the classifier explorers share."""

import numpy as np

from quizzer.maths import Array
from quizzer.maths.contours import Grid
from quizzer.picture import Ink, Shading

INKS = {1: Ink.FIRST, -1: Ink.SECOND}


def regions(grid: Grid, scores: Array) -> Shading:
    signs = grid.table(np.where(scores > 0, 1, -1))
    return Shading([[INKS[sign] for sign in row] for row in signs.tolist()])


def accuracies(training: float, validation: float) -> list[tuple[str, str]]:
    return [("Training accuracy", f"{training:.1%}"), ("Validation accuracy", f"{validation:.1%}")]
