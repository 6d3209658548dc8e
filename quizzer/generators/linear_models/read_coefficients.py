import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    require,
)
from quizzer.maths import Array


def draw(rng: Dice) -> Givens:
    if rng.chance(0.4):
        return {"b": [rng.decimal(2, 6, 0.5), rng.sign() * rng.decimal(0.2, 0.7)]}
    slopes_and_shift = rng.integers(3, -4, 9, distinct=True, without=[0])
    return {"b": [rng.randrange(60, 100, 10), *slopes_and_shift], "x": rng.randint(2, 6)}


def solve(sheet: Sheet, b: Vector, x: Number | None = None) -> None:
    """Two coefficients describe a logged target, and four describe an interaction."""
    sheet.say(sheet.scenario.setting)
    if x is None:
        require(
            len(b) == 2,
            "Give b two entries for a logged target, or four entries and x for an interaction.",
        )
        ask_about_logged_target(sheet, b)
    else:
        require(len(b) == 4, "With x, the model has an interaction. Give b four entries.")
        ask_about_interaction(sheet, b, x)


def ask_about_logged_target(sheet: Sheet, b: Array) -> None:
    require(abs(b[1]) <= 20, "The slope is too large for a logged target. Keep it within ±20.")
    factor = np.exp(b[1])
    change = 100 * (factor - 1)
    sheet.say(f"The fit is ln ŷ = b₀ + b₁x, with the coefficients {figures(b, 7)} in that order.")
    sheet.say(
        "Give the exact change, which is negative for a fall.",
        f"You may use exp({figure(b[1], 7)}) ≈ {figure(factor, 5)}.",
    )

    sheet.percent("effect", "Percentage change in ŷ for one more unit of x", change)
    sheet.mistake(
        "small-slope-rule",
        100 * b[1],
        "100·b₁ is only an approximation for small slopes; use 100·(exp(b₁) − 1).",
    )
    sheet.mistake(
        "factor",
        100 * factor,
        "That is the new ŷ as a percentage of the old; subtract 100 for the change.",
    )

    sheet.step("Adding b₁ to ln ŷ multiplies ŷ by exp(b₁).")
    sheet.step("Percentage change", fill("100*(exp({}) - 1)", b[1]), change)


def ask_about_interaction(sheet: Sheet, b: Array, x: float) -> None:
    slope, gap = b[1] + b[3], b[2] + b[3] * x
    sheet.say(
        "The indicator g is 0 in the reference group A, and 1 in group B.",
        "The fit is ŷ = b₀ + b₁x + b₂g + b₃xg,",
        f"with the coefficients {figures(b, 7)} in that order.",
    )

    sheet.number("effect", "Change in ŷ for one more unit of x, in group B", slope)
    sheet.mistake("no-interaction", b[1], "That is the slope in group A; add b₃ for group B.")
    sheet.mistake(
        "interaction-alone", b[3], "That is the difference between the slopes; add b₁ to it."
    )

    sheet.number("gap", f"ŷ in group B minus ŷ in group A, at x = {figure(x, 7)}", gap)
    sheet.mistake("gap-at-zero", b[2], "b₂ is the gap only where x is 0; add b₃ times x.")

    sheet.step("Setting g to 1 adds b₂ to the intercept, and b₃ to the slope.")
    sheet.step("Slope in group B", fill("{} + {}", b[1], b[3]), slope)
    sheet.step("Gap between the groups", fill("{} + {}*{}", b[2], b[3], x), gap)


TWIST = Twist("b₁ is doubled", given="b", change=lambda b: [b[0], 2 * b[1], *b[2:]], part="effect")
