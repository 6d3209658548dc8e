import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    indexed,
    not_zero,
    sum_of,
    times,
)
from quizzer.generators.kit.layers import paired_bars

TWIST = Twist("the gradient is ten times as large", given="g", change=times(10), part="clipped")

# Each of these has a whole-number norm.
_GRADIENTS = [(3, 4), (6, 8), (5, 12), (1, 2, 2), (2, 4, 4), (2, 3, 6), (1, 4, 8), (1, 2, 2, 4)]


def draw(rng: Dice) -> Givens:
    g = [rng.sign() * entry for entry in rng.shuffled(rng.choice(_GRADIENTS))]
    share = rng.choice([0.1, 0.2, 0.4, 0.5, 0.5, 2])
    return {"g": g, "limit": round(share * float(np.linalg.norm(g)), 10)}


def solve(sheet: Sheet, g: Vector, limit: Positive) -> None:
    not_zero(g=g)
    norm = np.sqrt(g @ g)
    factor = min(1, limit / norm)
    clipped = g * factor
    sheet.say(sheet.scenario.setting, f"The gradient of all its parameters is g = {figures(g, 7)}.")
    sheet.say(
        f"Training clips the gradient by its global L2 norm, with the limit {figure(limit, 7)}."
    )

    sheet.number("norm", "Norm ‖g‖ before clipping", norm)
    sheet.mistake("no-root", g @ g, "That is ‖g‖². Take its square root.")
    sheet.mistake(
        "l1-norm", np.abs(g).sum(), "That is the L1 norm. Use the root of the sum of squares."
    )

    sheet.vector(
        "clipped", "Gradient after clipping", clipped, lambda norm: g * min(1, limit / norm)
    )
    sheet.mistake(
        "by-value",
        np.clip(g, -limit, limit),
        "You clipped each entry on its own. Multiply the whole vector by limit/‖g‖.",
        when=norm > limit,
    )
    sheet.mistake(
        "scaled-up",
        g * limit / norm,
        "The norm is already within the limit, so the gradient is left alone.",
        when=norm < limit,
    )
    sheet.mistake(
        "unit-length",
        g / norm,
        "That has the norm 1. Multiply g by min(1, limit/‖g‖) instead.",
        when=limit != 1,
    )

    sheet.step("Multiply g by min(1, limit/‖g‖), which keeps its direction.")
    sheet.step("‖g‖", f"sqrt({sum_of('{}**2', g)})", norm)
    sheet.step("Factor", fill("min(1, {}/{})", limit, norm), factor)
    names = [indexed("g", number) for number in range(1, len(g) + 1)]
    for name, before, after in zip(names, g, clipped, strict=True):
        sheet.step(f"Clipped {name}", fill("{}*{}", factor, before), after)
    sizes = {"before": np.abs(g), "after": np.abs(clipped)}
    sheet.picture(paired_bars, "The size of each entry", names, sizes)
