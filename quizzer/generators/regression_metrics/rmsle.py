import numpy as np

from quizzer.generators.kit import Dice, Givens, NonNegatives, Sheet, fill, mean_of
from quizzer.generators.regression_metrics.predictions import show_predictions
from quizzer.maths.regression_scores import fit


def draw(rng: Dice) -> Givens:
    # One small count, where the 1 in ln(1 + y) matters, and two of larger orders.
    # Each pair's values of 1 + v differ by a factor of 2 or 4, so ln 2 is the only log needed.
    pairs = []
    for unit, ratio in zip((1, 10, 100), rng.labels(3, (2, 4)), strict=True):
        low = unit * rng.randint(2, 4)
        pairs.append(rng.shuffled([low - 1, ratio * low - 1]))
    y, y_hat = zip(*rng.shuffled(pairs), strict=True)
    return {"y": y, "y_hat": y_hat}


def solve(sheet: Sheet, y: NonNegatives, y_hat: NonNegatives) -> None:
    show_predictions(sheet, y, y_hat)
    sheet.say("Put each value v on the log scale as ln(1 + v).")
    logs = fit(np.log1p(y), np.log1p(y_hat))

    sheet.number("rmsle", "Root mean squared logarithmic error (RMSLE)", logs.rmse)
    sheet.mistake("no-root", logs.mse, "That is the mean squared log error; take its root.")
    sheet.mistake(
        "no-plus-one",
        fit(np.log(y), np.log(y_hat)).rmse,
        "You took ln v; add 1 to each value first, which keeps a 0 defined.",
    )
    sheet.mistake("log10", logs.rmse / np.log(10), "That is log base 10; use the natural log.")
    sheet.mistake(
        "no-mean", np.sqrt(logs.ss_res), "That is the root of the sum; divide by n first."
    )
    sheet.mistake(
        "log-of-rmse",
        np.log1p(fit(y, y_hat).rmse),
        "That is ln(1 + RMSE); take the log of each value before subtracting.",
    )

    sheet.step("RMSLE is the RMSE of the logs: ln(1 + y) against ln(1 + ŷ).")
    for i, residual in enumerate(logs.residuals):
        working = fill("ln((1 + {})/(1 + {}))", y[i], y_hat[i])
        sheet.step(f"{sheet.scenario.item} {i + 1}", working, residual)
    sheet.step("Mean square", mean_of("{}**2", logs.residuals), logs.mse)
    sheet.step("RMSLE", fill("sqrt({})", logs.mse), logs.rmse)
    sheet.step("A gap in logs is a ratio, so large targets do not swamp small ones.")
