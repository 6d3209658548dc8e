import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Twist,
    Vector,
    figures,
    fill,
    first_entry,
    mean_of,
)
from quizzer.generators.pictures.fits import error_sizes
from quizzer.generators.regression_metrics.predictions import draw_predictions, show_predictions
from quizzer.maths.regression_scores import fit


def draw(rng: Dice) -> Givens:
    return draw_predictions(rng, 9)


def solve(sheet: Sheet, y: Vector, y_hat: Vector) -> None:
    show_predictions(sheet, y, y_hat)
    sheet.keep_tiny_values()
    errors, n = fit(y, y_hat), len(y)

    sheet.number("rmse", "Root mean squared error (RMSE)", errors.rmse)
    sheet.mistake("no-root", errors.mse, "That is the MSE; take its square root.")
    sheet.mistake(
        "n-outside-root",
        np.sqrt(errors.ss_res) / n,
        "You divided by n after the root; average the squares first, then take the root.",
    )
    sheet.mistake(
        "no-mean", np.sqrt(errors.ss_res), "That is the root of the sum; divide by n first."
    )
    sheet.mistake(
        "n-minus-one", np.sqrt(errors.ss_res / (n - 1)), "You divided by n - 1; RMSE divides by n."
    )
    sheet.mistake("gave-mae", errors.mae, "That is the MAE; square, average, then take the root.")

    sheet.number("mae", "Mean absolute error (MAE)", errors.mae)
    for slip, sign in ("signs-kept", 1), ("signs-kept-reversed", -1):
        sheet.mistake(
            slip,
            sign * errors.residuals.mean(),
            "You kept the signs, so errors cancelled; average their absolute values.",
        )
    sheet.mistake("summed", errors.mae * n, "That is the total error; divide by n.")
    sheet.mistake("gave-rmse", errors.rmse, "That is the RMSE; MAE averages |y - ŷ| unsquared.")

    sheet.step("RMSE is the root of the mean squared residual; MAE is their mean size.")
    sheet.step(f"The residuals y - ŷ are {figures(errors.residuals)}.")
    sheet.step("MSE", mean_of("{}**2", errors.residuals), errors.mse)
    sheet.step("RMSE", fill("sqrt({})", errors.mse), errors.rmse)
    sheet.step("MAE", mean_of("{}", np.abs(errors.residuals)), errors.mae)
    sheet.step("Both are in the units of y. RMSE is never below MAE: big errors weigh more.")
    sheet.picture(error_sizes, errors.residuals)


TWIST = Twist(
    "the first target was mistyped, and is 50 higher",
    given="y",
    change=first_entry(lambda y: y + 50),
    part="rmse",
)
