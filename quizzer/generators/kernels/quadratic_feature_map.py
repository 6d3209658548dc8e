import math
from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    Sheet,
    ToldAs,
    Vector,
    added,
    figure,
    figures,
    fill,
    indexed,
    require,
)
from quizzer.maths import Array

Dimensions = Annotated[int, Numbers(whole=True, among=(3, 5, 6))]

_FEATURES = ("x₁²", "√2·x₁x₂", "x₂²", "√2·x₁", "√2·x₂", "1")
_KERNELS = {3: "(x·z)²", 5: "(x·z)² + 2(x·z)", 6: "(x·z + 1)²"}


def draw(rng: Dice) -> Givens:
    x, z = (rng.integers(2, -3, 4, without=[0]) for _ in range(2))
    return {"x": x, "z": z, "dimensions": rng.choice(list(_KERNELS))}


def solve(sheet: Sheet, x: Vector, z: Vector, dimensions: Dimensions = 3) -> None:
    require(
        len(x) == len(z) == 2, "This map takes points in the plane. Give x and z two entries each."
    )

    def phi(point: Array, weight: float = math.sqrt(2)) -> Array:
        a, b = point
        return np.array([a**2, weight * a * b, b**2, weight * a, weight * b, 1])[:dimensions]

    sheet.avoid(np.array_equal(x, z))
    phi_x, phi_z = phi(x), phi(z)
    terms = phi_x * phi_z
    dot = terms.sum()
    sheet.avoid(abs(dot) < terms.max() / 5)  # rounded roots would not survive the cancelling

    sheet.say(sheet.scenario.setting, f"The map is φ(x) = ({', '.join(_FEATURES[:dimensions])}).")
    sheet.say(f"Take x = {figures(x, 7)} and z = {figures(z, 7)}.")

    sheet.vector("phi_x", "φ(x), in the order above", phi_x)
    sheet.mistake("no-root-two", phi(x, 1), "You left out the factor √2.")

    sheet.number("dot", "φ(x)·φ(z)", dot, follow=lambda phi_x: phi_x @ phi_z)
    sheet.mistake(
        "no-root-two",
        phi(x, 1) @ phi(z, 1),
        "You left out √2; it is in both vectors, so its terms count twice.",
    )
    sheet.mistake(
        "two-for-root",
        phi(x, 2) @ phi(z, 2),
        "You used 2 for √2; √2·√2 makes a factor of 2, not 4.",
    )
    sheet.mistake("no-cross-term", dot - terms[1], "You dropped the cross term, 2·x₁x₂·z₁z₂.")

    sheet.step("Map each point, then multiply matching features and add.")
    x1, x2 = x
    working = [fill("{}**2", x1), fill("sqrt(2)*{}*{}", x1, x2), fill("{}**2", x2)]
    working += [fill("sqrt(2)*{}", x1), fill("sqrt(2)*{}", x2)]
    for i, feature in enumerate(phi_x):
        sheet.step(indexed("φ", i + 1) + "(x)", working[i] if i < len(working) else None, feature)
    sheet.step(f"Likewise φ(z) = {figures(phi_z)}")
    sheet.step("φ(x)·φ(z)", added(terms), dot)
    sheet.step(
        f"The kernel {_KERNELS[dimensions]} gets there from x·z = {figure(float(x @ z))} alone."
    )


TOLD_AS: ToldAs = {"dimensions": lambda dimensions: f"({', '.join(_FEATURES[:dimensions])})"}
