import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCount,
    Sheet,
    Vector,
    fill,
    indexed,
    require,
)
from quizzer.generators.regression_losses.predictions import draw_predictions, show_predictions


def draw(rng: Dice) -> Givens:
    givens = draw_predictions(rng)
    return {**givens, "example": rng.randint(1, len(givens["y"]))}


def solve(sheet: Sheet, y: Vector, y_hat: Vector, example: PositiveCount) -> None:
    show_predictions(sheet, y, y_hat)
    n = len(y)
    require(example <= n, f"example counts from 1 and must be at most {n}, not {example}.")
    truth, prediction, name = y[example - 1], y_hat[example - 1], indexed("ŷ", example)
    miss = prediction - truth
    require(miss, "MAE has no derivative where the prediction is exact. Choose another example.")
    mse_slope, mae_slope = 2 * miss / n, np.sign(miss) / n
    sheet.say(
        "Both losses are means over the whole table, and MSE has no factor of ½.",
        f"Differentiate each with respect to {name}, prediction number {example}.",
    )

    wrong_sign = "The sign is reversed: the derivative with respect to ŷ has the sign of ŷ - y."
    no_mean = "You left out the 1/n that comes from taking the mean."
    sheet.number("mse_slope", f"∂MSE/∂{name}", mse_slope)
    sheet.mistake("wrong-sign", -mse_slope, wrong_sign)
    sheet.mistake("no-mean", mse_slope * n, no_mean)
    sheet.mistake("two-lost", mse_slope / 2, "You lost the 2 that comes down from the square.")

    sheet.number("mae_slope", f"∂MAE/∂{name}", mae_slope)
    sheet.mistake("wrong-sign", -mae_slope, wrong_sign)
    sheet.mistake("no-mean", mae_slope * n, no_mean)
    sheet.mistake(
        "size-kept", miss / n, "You kept the error's size; the slope of |ŷ - y| is only its sign."
    )

    sheet.step(f"One term holds {name}. Its slope is 2(ŷ - y)/n in MSE, sign(ŷ - y)/n in MAE.")
    sheet.step(f"∂MSE/∂{name}", fill("2*({} - {})/{}", prediction, truth, n), mse_slope)
    sheet.step(f"∂MAE/∂{name}", fill("{}/{}", np.sign(miss), n), mae_slope)
    sheet.step("MSE pulls harder on a larger error; MAE pulls equally on every error.")
