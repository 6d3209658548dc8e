"""Scores for a regression model's predictions: MAE, MSE, RMSE and R²."""

from dataclasses import dataclass

import numpy as np

from quizzer.maths import Array


@dataclass(frozen=True)
class Fit:
    residuals: Array
    mae: float
    mse: float
    rmse: float
    mean: float  # of the targets
    ss_res: float
    ss_tot: float

    @property
    def r2(self) -> float:
        return 1 - self.ss_res / self.ss_tot


def fit(y: Array, y_hat: Array) -> Fit:
    residuals, deviations = y - y_hat, y - y.mean()
    ss_res = residuals @ residuals
    mse = ss_res / len(y)
    mae = np.abs(residuals).mean()
    return Fit(residuals, mae, mse, np.sqrt(mse), y.mean(), ss_res, deviations @ deviations)
