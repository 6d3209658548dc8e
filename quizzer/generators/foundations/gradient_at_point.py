import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    ToldAs,
    Vector,
    figure,
    figures,
    fill,
    require,
)


def draw(rng: Dice) -> Givens:
    return {
        "a": rng.randint(1, 4),
        "b": rng.sign() * rng.randint(1, 5),
        "c": rng.randint(0, 3),
        "w": rng.integers(2, -3, 4, distinct=True, without=[0]),
    }


def solve(sheet: Sheet, a: Number, b: Number, c: Number, w: Vector) -> None:
    """The loss is a·w₁² + b·w₁w₂ + c·w₂²."""
    require(len(w) == 2, f"w needs exactly 2 entries, not {len(w)}.")
    from_squares, from_cross = np.array([2 * a, 2 * c]) * w, b * w[::-1]
    gradient = from_squares + from_cross
    sheet.avoid(not gradient.all())

    loss = _polynomial((a, "w₁²"), (b, "w₁w₂"), (c, "w₂²"))
    sheet.say(sheet.scenario.setting, f"The weights are now (w₁, w₂) = {figures(w, 7)}.")
    sheet.say(f"L(w₁, w₂) = {loss}")

    sheet.vector("gradient", "Gradient there, as (∂L/∂w₁, ∂L/∂w₂)", gradient)
    sheet.mistake(
        "cross-term-left-out",
        (from_squares[0], gradient[1]),
        "You left the w₁w₂ term out of ∂L/∂w₁; it holds both weights, so it enters both partials.",
    )
    sheet.mistake(
        "two-lost", from_squares / 2 + from_cross, "You lost a 2: the derivative of w² is 2w."
    )
    sheet.mistake(
        "wrong-weight-kept",
        from_squares + b * w,
        "The derivative of w₁w₂ with respect to w₁ is w₂; you kept the same weight.",
    )
    sheet.mistake("downhill", -gradient, "That is the way downhill; the gradient points uphill.")

    sheet.vector(
        "descent",
        "Steepest-descent direction, as a vector, not normalised",
        -gradient,
        follow=lambda gradient: -gradient,
    )
    sheet.mistake("uphill", gradient, "That is the way uphill; descent reverses every sign.")

    first, second = _polynomial((2 * a, "w₁"), (b, "w₂")), _polynomial((b, "w₁"), (2 * c, "w₂"))
    sheet.step("Differentiate with respect to each weight, holding the other fixed.")
    sheet.step(f"∂L/∂w₁ = {first}", fill("{}*{} + {}*{}", 2 * a, w[0], b, w[1]), gradient[0])
    rest = fill(" + {}*{}", 2 * c, w[1]) if c else ""
    sheet.step(f"∂L/∂w₂ = {second}", fill("{}*{}", b, w[0]) + rest, gradient[1])
    sheet.step("The gradient points uphill, so L falls fastest the opposite way.")
    sheet.step("Along w₁, -∂L/∂w₁", value=-gradient[0])
    sheet.step("Along w₂, -∂L/∂w₂", value=-gradient[1])


def _polynomial(*terms: tuple[float, str]) -> str:
    written = " + ".join(
        {1.0: "", -1.0: "-"}.get(coefficient, figure(coefficient, 7)) + monomial
        for coefficient, monomial in terms
        if coefficient
    )
    return written.replace("+ -", "- ") or "0"


# A coefficient of 1 is not written, and a term whose coefficient is 0 is left out.
TOLD_AS: ToldAs = {
    "a": lambda a: "= w₁²" if a == 1 else a,
    "b": lambda b: {1: "+ w₁w₂", -1: "- w₁w₂"}.get(b, b),
    "c": lambda c: {0: [], 1: "+ w₂²"}.get(c, c),
}
