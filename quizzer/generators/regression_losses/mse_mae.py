import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, Twist, Vector, figures, first_entry, mean_of
from quizzer.generators.pictures.fits import errors_and_squares
from quizzer.generators.regression_losses.predictions import draw_predictions, show_predictions


def draw(rng: Dice) -> Givens:
    return draw_predictions(rng)


def solve(sheet: Sheet, y: Vector, y_hat: Vector) -> None:
    show_predictions(sheet, y, y_hat)
    sheet.say("The squared error has no factor of ½.")
    residuals, n = y - y_hat, len(y)
    mse, mae = np.mean(residuals**2), np.mean(abs(residuals))

    summed = "That is the sum; divide by the number of examples."
    sheet.number("mse", "Mean squared error", mse)
    sheet.mistake("summed", mse * n, summed)
    sheet.mistake("halved", mse / 2, "You included a factor of ½; this MSE has none.")
    sheet.mistake("squared-mae", mae**2, "You squared the MAE; square each residual, then average.")
    sheet.mistake("n-minus-one", mse * n / (n - 1), "You divided by n - 1; a loss divides by n.")

    signs_kept = "You kept the signs, so errors cancelled; average their absolute values."
    sheet.number("mae", "Mean absolute error", mae)
    sheet.mistake("signs-kept", residuals.mean(), signs_kept)
    sheet.mistake("signs-kept-reversed", -residuals.mean(), signs_kept, when=residuals.sum() != 0)
    sheet.mistake("summed", mae * n, summed)
    sheet.mistake("gave-rmse", np.sqrt(mse), "That is the RMSE; average |y - ŷ|, with no squares.")

    sheet.step("MSE averages the squares of the residuals, and MAE their sizes.")
    sheet.step(f"The residuals y - ŷ are {figures(residuals, 5)}.")
    sheet.step("MSE", mean_of("{}**2", residuals), mse)
    sheet.step("MAE", mean_of("{}", abs(residuals)), mae)
    sheet.picture(errors_and_squares, residuals)


TWIST = Twist(
    "the first target was mistyped, and is 50 higher",
    given="y",
    change=first_entry(lambda y: y + 50),
    part="mse",
)
