import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Twist,
    Vector,
    figures,
    fill,
    not_zero,
    sum_of,
    times,
)
from quizzer.generators.pictures.plane import margin_width
from quizzer.maths.margins import margin


def draw(rng: Dice) -> Givens:
    weights = rng.integers(rng.choice([2, 3]), -8, 8, without=[0])
    return {"w": np.divide(weights, rng.choice([1, 1, 2, 10]))}


def solve(sheet: Sheet, w: Vector) -> None:
    not_zero(w=w)
    sheet.keep_tiny_values()
    band = margin(w)
    l1_norm = np.abs(w).sum()

    sheet.say(sheet.scenario.setting, f"Its weights are w = {figures(w, 7)}.")
    sheet.say(
        "They are scaled so that the closest points of each class have y·(w·x + b) = 1.",
        "The full margin runs from one class's closest points to the other's.",
    )

    sheet.number("norm", "Euclidean norm ‖w‖", band.norm)
    sheet.mistake("no-root", band.norm**2, "That is ‖w‖²; take the square root.")
    sheet.mistake(
        "l1-norm", l1_norm, "That is the L1 norm; square the weights, add them and take the root."
    )

    sheet.number("width", "Full width of the margin", band.width, follow=lambda norm: 2 / norm)
    sheet.mistake(
        "half-width",
        band.width / 2,
        "That is 1/‖w‖, one side of the margin; the full width is 2/‖w‖.",
    )
    sheet.mistake("no-root", 2 / band.norm**2, "You divided by ‖w‖²; take the square root first.")
    sheet.mistake("l1-norm", 2 / l1_norm, "You divided by the L1 norm; use the Euclidean norm.")
    sheet.mistake(
        "norm", band.norm, "That is ‖w‖ itself; the width is 2/‖w‖, so it shrinks as w grows."
    )
    sheet.mistake("inverted", band.norm / 2, "That is ‖w‖/2, upside down; the width is 2/‖w‖.")

    sheet.step("The planes w·x + b = ±1 each lie 1/‖w‖ from the boundary: 2/‖w‖ in all.")
    sheet.step("‖w‖", f"sqrt({sum_of('{}**2', w)})", band.norm)
    sheet.step("Width", fill("2/{}", band.norm), band.width)
    sheet.picture(margin_width, w)


TWIST = Twist("w is twice as long", given="w", change=times(2), part="width")
