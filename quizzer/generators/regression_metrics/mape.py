import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, Vector, fill, mean_of, require
from quizzer.generators.regression_metrics.predictions import show_predictions


def draw(rng: Dice) -> Givens:
    y = np.array(rng.sample([10, 20, 25, 40, 50, 80, 100, 200], 4))
    sizes = np.array([rng.randint(1, int(0.4 * actual)) for actual in y])
    return {"y": y, "y_hat": y + sizes * rng.labels(4, (-1, 1))}


def solve(sheet: Sheet, y: Vector, y_hat: Vector) -> None:
    show_predictions(sheet, y, y_hat)
    require(y.all(), "MAPE is undefined when an actual value is 0. Leave that example out.")
    sheet.say("Measure each error against the actual value.")
    percents = 100 * abs((y - y_hat) / y)
    mape = percents.mean()

    sheet.percent("mape", "Mean absolute percentage error (MAPE), in percent", mape)
    sheet.mistake(
        "divided-by-prediction",
        100 * abs((y - y_hat) / y_hat).mean(),
        "You divided each error by the prediction; divide by the actual value.",
    )
    sheet.mistake(
        "ratio-of-totals",
        100 * np.abs(y - y_hat).sum() / np.abs(y).sum(),
        "You divided the total error by the total of y; take each ratio first, then average.",
    )
    sheet.mistake("fraction", mape / 100, "That is a fraction; multiply by 100 for percent.")
    sheet.mistake("summed", percents.sum(), "That is the sum of the percentages; divide by n.")
    signed_mean = 100 * np.mean((y - y_hat) / y)
    signs_kept = "You kept the signs, so errors cancelled; average their absolute values."
    sheet.mistake("signs-kept", signed_mean, signs_kept)
    sheet.mistake("signs-kept-reversed", -signed_mean, signs_kept, when=abs(signed_mean) > 1e-9)

    sheet.step("Write each error's size as a percentage of its actual value, then average.")
    for i, percent in enumerate(percents):
        working = fill("100*abs({} - {})/{}", y[i], y_hat[i], abs(y[i]))
        sheet.step(f"{sheet.scenario.item} {i + 1}", working, percent)
    sheet.step("MAPE, in percent", mean_of("{}", percents), mape)
    sheet.step("The same error counts for more on a small actual value than on a large one.")
