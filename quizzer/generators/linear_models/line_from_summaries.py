from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Numbers,
    Positive,
    Sheet,
    Twist,
    figure,
    fill,
    times,
)

Correlation = Annotated[float, Numbers(least=-1, most=1)]


def draw(rng: Dice) -> Givens:
    x_sd = rng.choice([2, 3, 4])
    return {
        "x_mean": rng.choice([10, 12, 15, 20]),
        "y_mean": rng.randrange(60, 121, 10),
        "x_sd": x_sd,
        "y_sd": x_sd * rng.choice([2, 3, 4, 5]),
        "r": rng.sign() * rng.decimal(0.2, 0.9),
    }


def solve(
    sheet: Sheet, x_mean: Number, y_mean: Number, x_sd: Positive, y_sd: Positive, r: Correlation
) -> None:
    slope = r * y_sd / x_sd
    intercept = y_mean - slope * x_mean
    sheet.say(sheet.scenario.setting, f"Their correlation is r = {figure(r, 7)}.")
    sheet.table(
        ["Variable", "Mean", "Standard deviation"], ["x", x_mean, x_sd], ["y", y_mean, y_sd]
    )
    sheet.say("You regress y on x by least squares, with an intercept.")

    sheet.number("slope", "Slope", slope)
    sheet.mistake(
        "inverted-ratio",
        r * x_sd / y_sd,
        "You inverted the ratio; the standard deviation of y goes on top.",
    )
    sheet.mistake(
        "correlation-as-slope",
        r,
        "That is r; multiply it by the standard deviation of y over that of x.",
    )

    sheet.number("intercept", "Intercept", intercept, follow=lambda slope: y_mean - slope * x_mean)
    sheet.mistake(
        "added",
        y_mean + slope * x_mean,
        "You added the slope times the mean of x; subtract it from the mean of y.",
    )

    sheet.number("r_squared", "R² of the fit", r**2)
    sheet.mistake("not-squared", abs(r), "That is the size of the correlation; R² is its square.")

    sheet.step("The slope is r·sd(y)/sd(x), and the line passes through the point of means.")
    sheet.step("Slope", fill("{}*{}/{}", r, y_sd, x_sd), slope)
    sheet.step("Intercept", fill("{} - {}*{}", y_mean, slope, x_mean), intercept)
    sheet.step("R² = r²", fill("{}**2", r), r**2)


TWIST = Twist(
    "x has twice the standard deviation, with the same r",
    given="x_sd",
    change=times(2),
    part="slope",
)
