import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    Probability,
    Sheet,
    Twist,
    figure,
    fill,
    require,
)


def draw(rng: Dice) -> Givens:
    return {
        "r_squared": rng.choice([0.36, 0.64, 0.75, 0.84, 0.91, 0.9375, 0.96, 0.99]),
        "base_error": rng.decimal(0.2, 4),
    }


def solve(sheet: Sheet, r_squared: Probability, base_error: Positive) -> None:
    require(r_squared < 1, "An R² of 1 leaves the coefficient undefined. Give r_squared below 1.")
    vif = 1 / (1 - r_squared)
    error = base_error * np.sqrt(vif)
    sheet.say(
        sheet.scenario.setting,
        "Regressing x on the other features, with an intercept,",
        f"gives an R² of {figure(r_squared, 7)}.",
    )
    sheet.say(
        "If x were uncorrelated with them, with the same spread, noise and sample size,",
        f"its coefficient would have a standard error of {figure(base_error, 7)}.",
    )

    sheet.number("vif", "Variance inflation factor of x", vif)
    sheet.mistake(
        "squared-again",
        1 / (1 - r_squared**2),
        "You squared R², which is already a square; use 1/(1 − R²).",
    )
    sheet.mistake("tolerance", 1 - r_squared, "That is the tolerance, 1 − R²; take its reciprocal.")

    sheet.number(
        "error",
        "Actual standard error of the coefficient",
        error,
        follow=lambda vif: base_error * np.sqrt(vif),
    )
    sheet.mistake(
        "no-root",
        base_error * vif,
        "The VIF multiplies the variance; multiply the standard error by its square root.",
    )

    sheet.step("Only the unexplained share of x, 1 − R², helps to estimate its coefficient.")
    sheet.step("VIF", fill("1/(1 - {})", r_squared), vif)
    sheet.step("Standard error", fill("{}*sqrt({})", base_error, vif), error)


TWIST = Twist(
    "the other features leave half as much of the variance of x unexplained",
    given="r_squared",
    change=lambda r_squared: round((1 + r_squared) / 2, 10),
    part="vif",
)
