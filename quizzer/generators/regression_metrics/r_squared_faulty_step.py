from functools import partial
from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    NotTold,
    OneOf,
    Sheet,
    ToldAs,
    Vector,
    figures,
    fill,
    mean_of,
    require,
    same_length,
    sum_of,
)
from quizzer.generators.kit.faulty_step import WorkedLine, ask_for_the_fault
from quizzer.maths import Array
from quizzer.maths.regression_scores import fit

SLIPS = {
    "mean-of-predictions": "averages the predictions, not the targets",
    "residuals-averaged": "divides by n, though SS_res is a sum",
    "residuals-unsquared": "adds the residuals' sizes without squaring them",
    "spread-of-predictions": "measures the predictions from the mean, not the targets",
    "ratio-inverted": "has the ratio upside down",
    "ratio-squared": "squares a ratio that is already one of squares",
}


def draw(rng: Dice) -> Givens:
    y = rng.integers(4, 10, 30, distinct=True)
    y[-1] += -sum(y) % 4
    errors = rng.integers(4, -6, 6, without=[0], distinct=True)
    return {"y": y, "y_hat": np.add(y, errors), "slip": rng.choice(list(SLIPS))}


def solve(sheet: Sheet, y: Vector, y_hat: Vector, slip: Annotated[str, OneOf(*SLIPS)]) -> None:
    same_length(y=y, y_hat=y_hat)
    require(np.ptp(y), "R² is undefined when y never varies: SS_tot is 0. Give differing targets.")
    model = fit(y, y_hat)
    sheet.avoid(not 0.2 < model.r2 < 0.9)
    sheet.say(
        sheet.scenario.setting,
        f"The targets are y = {figures(y)} and the predictions are ŷ = {figures(y_hat)}.",
    )
    ask_for_the_fault(
        sheet,
        partial(_working, y, y_hat),
        slip,
        SLIPS,
        result="R²",
        method="Check each line against R² = 1 - Σ(y - ŷ)²/Σ(y - mean of y)².",
    )
    sheet.mistake(
        "not-subtracted", 1 - model.r2, "That is the share left unexplained; take it from 1."
    )


def _working(y: Array, y_hat: Array, slip: str | None) -> list[WorkedLine]:
    averaged = y_hat if slip == "mean-of-predictions" else y
    mean = averaged.mean()

    residuals = y - y_hat
    if slip == "residuals-averaged":
        residual_sum, ss_res = mean_of("{}**2", residuals), np.mean(residuals**2)
    elif slip == "residuals-unsquared":
        residual_sum, ss_res = sum_of("{}", abs(residuals)), np.sum(abs(residuals))
    else:
        residual_sum, ss_res = sum_of("{}**2", residuals), np.sum(residuals**2)

    deviations = (y_hat if slip == "spread-of-predictions" else y) - mean
    ss_tot = np.sum(deviations**2)
    top, bottom = (ss_tot, ss_res) if slip == "ratio-inverted" else (ss_res, ss_tot)
    ratio = top / bottom
    last, r2 = ("1 - {}**2", 1 - ratio**2) if slip == "ratio-squared" else ("1 - {}", 1 - ratio)
    return [
        WorkedLine("Baseline prediction", mean_of("{}", averaged), mean),
        WorkedLine("SS_res", residual_sum, ss_res),
        WorkedLine("SS_tot", sum_of("{}**2", deviations), ss_tot),
        WorkedLine("Share unexplained", fill("{}/{}", top, bottom), ratio),
        WorkedLine("R²", fill(last, ratio), r2),
    ]


TOLD_AS: ToldAs = {"slip": NotTold("Finding the slip is the exercise.")}
