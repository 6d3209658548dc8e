import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Positive,
    Sheet,
    Vector,
    figure,
    figures,
    fill,
    require,
    sum_of,
)


def draw(rng: Dice) -> Givens:
    radius = rng.choice([2, 3, 4, 5])
    return {
        "inner": rng.integers(2, 1 - radius, radius - 1),
        "outer": rng.integers(2, -radius - 1, radius + 1),
        "radius": radius,
        "shift": 2 * radius + rng.randint(2, 4),  # enough to carry any outer point clear
    }


def solve(sheet: Sheet, inner: Vector, outer: Vector, radius: Positive, shift: Number) -> None:
    require(
        len(inner) == len(outer) == 2,
        "The rings lie in the plane. Give inner and outer two entries each.",
    )
    require(
        inner @ inner < radius**2 <= outer @ outer,
        "radius must part the rings. Give an inner point within it and an outer point that is not.",
    )
    heights = np.array([inner @ inner, outer @ outer])
    x1, x2 = outer
    image = shift - np.array([x2, x1]) + abs(x1 - x2)
    k = figure(shift, 7)

    sheet.say(
        sheet.scenario.setting,
        f"A = {figures(inner, 7)} is in the inner class and B = {figures(outer, 7)} in the outer.",
        "Try two maps meant to let a linear model part them.",
    )
    sheet.say("The lift adds a third feature, the squared distance from the origin.")
    sheet.say(
        "The fold leaves a point alone if its distance from the origin is under "
        f"{figure(radius, 7)},",
        f"and otherwise sends it to ({k} - x₂ + \\|x₁ - x₂\\|, {k} - x₁ + \\|x₁ - x₂\\|).",
    )

    sheet.vector("heights", "The lift's third feature, for A then B", heights)
    sheet.labels(["A, inner", "B, outer"])
    sheet.mistake(
        "not-squared",
        np.sqrt(heights),
        "Those are the distances; the feature is x₁² + x₂², with no root.",
    )
    sheet.mistake(
        "squared-sum",
        [inner.sum() ** 2, outer.sum() ** 2],
        "You added and then squared; square each coordinate first.",
    )

    sheet.vector("image", "Where the fold sends B", image)
    sheet.mistake(
        "swapped", image[::-1], "The entries are swapped: the first subtracts x₂, the second x₁."
    )
    sheet.mistake(
        "no-absolute",
        shift - outer[::-1] + x1 - x2,
        "You kept the sign of x₁ - x₂; take its absolute value.",
        when=x1 < x2,
    )
    sheet.mistake("unmoved", outer, "B is not within the radius, so the fold moves it.")

    sheet.step("The lift's feature is x₁² + x₂², so the outer class rises above the inner.")
    for name, point, height in zip("AB", (inner, outer), heights, strict=True):
        sheet.step(f"For {name}", sum_of("{}**2", point), height)
    sheet.step(f"B is not within {figure(radius, 7)} of the origin, so the fold moves it.")
    for name, other, entry in zip(("First", "Second"), (x2, x1), image, strict=True):
        sheet.step(f"{name} entry", fill("{} - {} + abs({} - {})", shift, other, x1, x2), entry)
    sheet.step("The lift parts the rings by height; the fold, by moving the outer one aside.")
