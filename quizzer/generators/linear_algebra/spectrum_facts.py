import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    Twist,
    Vector,
    added,
    figure,
    figures,
    fill,
    product_of,
    times,
)

TWIST = Twist("c is doubled", given="c", change=times(2), part="scaled")


def draw(rng: Dice) -> Givens:
    values = rng.integers(rng.randint(2, 3), -3, 5, distinct=True, without=[0])
    return {
        "eigenvalues": sorted([*values, values[0]], reverse=True),
        "c": rng.choice([-2, 2, 3, 10]),
    }


def solve(sheet: Sheet, eigenvalues: Vector, c: Number) -> None:
    sheet.keep_tiny_values()
    n, distinct = len(eigenvalues), np.unique(eigenvalues)
    trace = eigenvalues.sum()
    if abs(trace) <= 1e-12 * abs(eigenvalues).max():  # decimals that cancel leave rounding error
        trace = 0.0
    determinant = eigenvalues.prod()

    sheet.say(sheet.scenario.setting, f"The matrix A is {n} × {n}.")
    sheet.say(
        f"Its eigenvalues, with repeats listed, are {figures(eigenvalues, 7)}.",
        f"To form cA, every entry of A is multiplied by c = {figure(c, 7)}.",
    )

    repeat = "You counted a repeated eigenvalue once. Count it as often as it is listed."
    sheet.number("trace", "Trace of A", trace)
    sheet.mistake("repeat-once", distinct.sum(), repeat, when=len(distinct) < n)

    sheet.number("determinant", "Determinant of A", determinant)
    sheet.mistake("repeat-once", distinct.prod(), repeat, when=len(distinct) < n)

    sheet.number(
        "scaled",
        "Determinant of cA",
        c**n * determinant,
        follow=lambda determinant: c**n * determinant,
    )
    sheet.large()
    sheet.mistake(
        "scaled-once",
        c * determinant,
        "You multiplied by c once. All n eigenvalues are scaled, so multiply by cⁿ.",
    )

    sheet.step("The trace is the sum of the eigenvalues; the determinant is their product.")
    sheet.step("Trace", added(eigenvalues), trace)
    sheet.step("det A", product_of("{}", eigenvalues), determinant)
    sheet.step("det cA = cⁿ det A", fill("{}**{}*{}", c, n, determinant), c**n * determinant)
