"""Scores for a regression model's predictions: RMSE, R², MAPE and RMSLE."""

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


def adjusted_r2(r2: float, examples: int, features: int) -> float:
    """`features` does not count the intercept."""
    return 1 - (1 - r2) * (examples - 1) / (examples - features - 1)


def relative_errors(y: Array, y_hat: Array) -> Array:
    return np.asarray(np.abs((y - y_hat) / y))


def log_fit(y: Array, y_hat: Array) -> Fit:
    """The fit of ln(1 + ŷ) to ln(1 + y), whose RMSE is the RMSLE."""
    return fit(np.log1p(y), np.log1p(y_hat))
