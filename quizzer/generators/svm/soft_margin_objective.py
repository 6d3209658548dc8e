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
    sum_of,
    times,
)
from quizzer.generators.pictures.losses import on_the_hinge


def draw(rng: Dice) -> Givens:
    margins = [rng.decimal(1.1, 3), rng.decimal(0.1, 0.9), *rng.decimals(rng.choice([1, 2]), -2, 1)]
    return {
        "w": rng.integers(2, -4, 4, without=[0]),
        "c": rng.choice([0.5, 2, 4, 5, 10]),
        "margins": rng.shuffled(margins),
    }


def solve(sheet: Sheet, w: Vector, c: Positive, margins: Vector) -> None:
    slacks = np.maximum(0.0, 1 - margins)
    squared, total = np.sum(w**2), slacks.sum()
    objective = squared / 2 + c * total

    sheet.say(
        sheet.scenario.setting,
        f"Its weights are now w = {figures(w, 7)}, "
        f"and its training points have y·f(x) = {figures(margins, 7)}.",
    )
    sheet.say(
        f"Use the standard primal objective with C = {figure(c, 7)}: the norm term carries a ½, "
        "and the slacks are summed, unsquared."
    )

    sheet.number("total_slack", "Total slack Σξ", total)
    sheet.mistake(
        "negative-slack",
        np.sum(1 - margins),
        "You let slack go negative; a point with y·f above 1 has slack 0.",
    )
    sheet.mistake(
        "errors-only",
        slacks[margins < 0].sum(),
        "You charged only the misclassified points; any y·f under 1 needs slack.",
    )

    sheet.number(
        "objective",
        "Value of the objective",
        objective,
        follow=lambda total_slack: squared / 2 + c * total_slack,
    )
    sheet.mistake("no-half", squared + c * total, "You left the ½ off ‖w‖².")
    sheet.mistake(
        "not-squared", np.sqrt(squared) / 2 + c * total, "You used ‖w‖; the objective has ½‖w‖²."
    )
    sheet.mistake(
        "mean-slack", squared / 2 + c * slacks.mean(), "You averaged the slacks; add them."
    )
    sheet.mistake(
        "c-on-norm", c * squared / 2 + total, "You put C on the norm; it is the price of slack."
    )

    sheet.step("The objective is ½‖w‖² + C·Σξ, where each ξ = max(0, 1 - y·f).")
    sheet.step("Σξ", added(slacks), total)
    sheet.step("‖w‖²", sum_of("{}**2", w), squared)
    sheet.step("Objective", fill("{}/2 + {}*{}", squared, c, total), objective)
    sheet.step("A larger C makes slack cost more, so the fit accepts a narrower margin.")
    sheet.picture(on_the_hinge, margins, [f"ξ = {figure(slack)}" for slack in slacks], cost="slack")


TWIST = Twist("C is ten times as large", given="c", change=times(10), part="objective")
