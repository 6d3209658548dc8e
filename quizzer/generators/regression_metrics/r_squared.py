import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    mean_of,
    plus,
    require,
    sum_of,
)
from quizzer.generators.pictures.fits import residual_sticks
from quizzer.generators.regression_metrics.predictions import draw_predictions, show_predictions
from quizzer.maths.regression_scores import fit


def draw(rng: Dice) -> Givens:
    return draw_predictions(rng, rng.choice([6, 9, 18]))  # the widest often gives R² below 0


def solve(sheet: Sheet, y: Vector, y_hat: Vector) -> None:
    show_predictions(sheet, y, y_hat)
    require(np.ptp(y), "R² is undefined when y never varies: SS_tot is 0. Give differing targets.")
    sheet.say("R² is the coefficient of determination, against the mean of these targets.")
    sheet.keep_tiny_values()
    model, n = fit(y, y_hat), len(y)
    ss_res, ss_tot = model.ss_res, model.ss_tot
    r2 = round(model.r2, 14)  # an exact 0 stays 0
    sheet.avoid(abs(r2) < 0.15 or r2 < -2)

    sheet.number("ss_res", "Residual sum of squares, SS_res", ss_res)
    sheet.mistake("averaged", model.mse, "That is the MSE; a sum of squares is not divided by n.")
    sheet.mistake("not-squared", model.mae * n, "You added the residuals' sizes; square each one.")

    sheet.number("ss_tot", "Total sum of squares, SS_tot", ss_tot)
    sheet.mistake("not-centred", y @ y, "That is Σy²; subtract the mean from each target first.")
    sheet.mistake("variance", ss_tot / n, "That is the variance; do not divide the sum by n.")
    sheet.mistake(
        "spread-of-predictions",
        np.sum((y_hat - model.mean) ** 2),
        "You measured the predictions from the mean; SS_tot uses the actual values.",
    )

    sheet.number("r2", "R²", r2, follow=lambda ss_res, ss_tot: 1 - ss_res / ss_tot)
    sheet.mistake(
        "not-subtracted", ss_res / ss_tot, "That is the share left unexplained; take it from 1."
    )
    sheet.mistake(
        "mse-over-total",
        1 - model.mse / ss_tot,
        "You divided the MSE by SS_tot; compare a sum with a sum.",
    )
    sheet.mistake(
        "not-centred",
        1 - ss_res / (y @ y),
        "You divided by Σy²; SS_tot measures each target from their mean.",
    )
    spread = y_hat - y_hat.mean()
    sheet.mistake(
        "squared-correlation",
        (spread @ (y - model.mean)) ** 2 / (spread @ spread * ss_tot),
        "That is the squared correlation, which forgives bias and scale; use 1 - SS_res/SS_tot.",
        when=np.ptp(y_hat) > 0,
    )

    sheet.step("R² = 1 - SS_res/SS_tot compares the model with always predicting the mean.")
    sheet.step(f"The residuals y - ŷ are {figures(model.residuals)}.")
    sheet.step("SS_res", sum_of("{}**2", model.residuals), ss_res)
    sheet.step("Mean of y", mean_of("{}", y), model.mean)
    sheet.step("SS_tot, from y less its mean", sum_of("{}**2", y - model.mean), ss_tot)
    sheet.step("R²", fill("1 - {}/{}", ss_res, ss_tot), r2)
    if r2 < 0:
        sheet.step("R² is negative: always predicting the mean would do better.")
    else:
        sheet.step(f"The model removes {figure(100 * r2, 3)}% of that baseline's squared error.")
    sheet.picture(residual_sticks, y, y_hat)


TWIST = Twist("every prediction is 10 higher", given="y_hat", change=plus(10), part="r2")
