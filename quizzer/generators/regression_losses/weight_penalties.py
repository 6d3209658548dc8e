import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    Sheet,
    Twist,
    Vector,
    added,
    figure,
    figures,
    fill,
    indexed,
    not_zero,
    sum_of,
    times,
)


def draw(rng: Dice) -> Givens:
    sizes = rng.decimals(rng.randint(3, 4), 0.5, 5, 0.5, distinct=True)
    return {
        "w": np.multiply(sizes, rng.labels(len(sizes), (-1, 1))),
        "strength": rng.choice((0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4)),
    }


def solve(sheet: Sheet, w: Vector, strength: Positive) -> None:
    not_zero(w=w)
    l2, l1 = strength * (w @ w), strength * abs(w).sum()
    place = int(abs(w).argmax())
    weight, name = w[place], indexed("w", place + 1)
    l2_slope, l1_slope = 2 * strength * weight, strength * np.sign(weight)

    sheet.say(sheet.scenario.setting, f"Its weights are w = {figures(w, 7)}, counted from w₁.")
    sheet.say(
        f"Compare the L2 penalty λ‖w‖₂² with the L1 penalty λ‖w‖₁, at λ = {figure(strength, 7)}."
    )

    sheet.number("l2", "L2 penalty", l2)
    sheet.mistake(
        "not-squared", strength * np.sqrt(w @ w), "You took the root; the penalty squares the norm."
    )
    sheet.mistake("gave-l1", l1, "That is the L1 penalty; L2 adds up the squares.")
    sheet.mistake("halved", l2 / 2, "You included a factor of ½; this penalty has none.")

    sheet.number("l1", "L1 penalty", l1)
    sheet.mistake("signs-kept", strength * w.sum(), "You kept the signs; add the absolute values.")
    sheet.mistake("no-lambda", abs(w).sum(), "That is ‖w‖₁ alone; multiply by λ.")

    sheet.vector(
        "slopes", f"Their derivatives with respect to {name}, as (L2, L1)", (l2_slope, l1_slope)
    )
    sheet.labels(["L2, ridge", "L1, lasso"])
    sheet.mistake("two-lost", (l2_slope / 2, l1_slope), "You lost a 2: the derivative of w² is 2w.")
    sheet.mistake(
        "size-kept",
        (l2_slope, strength * weight),
        "You kept the weight's size in L1; the slope of |w| is only its sign.",
    )
    sheet.mistake(
        "sign-lost",
        (l2_slope, strength),
        "The slope of |w| is -1 at a negative weight, so L1's derivative is -λ.",
        when=weight < 0,
    )

    sheet.step("L2 charges λ·Σw², with slope 2λw. L1 charges λ·Σ|w|, with slope λ·sign(w).")
    sheet.step("L2", fill("{}*({})", strength, sum_of("{}**2", w)), l2)
    sheet.step("L1", fill("{}*({})", strength, added(abs(w))), l1)
    sheet.step(f"∂L2/∂{name}", fill("2*{}*{}", strength, weight), l2_slope)
    sheet.step(f"∂L1/∂{name}", fill("{}*{}", strength, np.sign(weight)), l1_slope)
    sheet.step("L2's pull fades near 0. L1's does not, so its kink can hold a weight at 0.")


TWIST = Twist("every weight is doubled", given="w", change=times(2), part="l2")
