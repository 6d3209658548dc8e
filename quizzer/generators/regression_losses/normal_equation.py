import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    NonNegative,
    Sheet,
    ToldAs,
    Vector,
    figure,
    fill,
    require,
    same_length,
    sum_of,
)
from quizzer.maths.least_squares import two_weight_fit


def draw(rng: Dice) -> Givens:
    return {
        "x": [rng.integers(2, -2, 3) for _ in range(3)],
        "y": rng.integers(3, -3, 6, distinct=True),
        "ridge": rng.choice((0, 0, 0, 1, 2, 3)),
    }


def solve(sheet: Sheet, x: Matrix, y: Vector, ridge: NonNegative = 0) -> None:
    require(x.shape[1] == 2, f"Each row of x needs exactly 2 features, not {x.shape[1]}.")
    same_length(x=x, y=y)
    x1, x2 = x.T
    gram, moments = np.array([x1 @ x1, x1 @ x2, x2 @ x2]), x.T @ y
    fit = two_weight_fit(gram, moments, ridge)
    a, b, c = gram[0] + ridge, gram[1], gram[2] + ridge
    require(
        fit.determinant > 1e-12 * a * c,
        "The features are collinear, so no one fit is best. Change x or raise ridge.",
    )
    sheet.avoid(not (fit.w.all() and x.any(axis=1).all()))

    penalty = f"plus λ‖w‖² at λ = {figure(ridge, 7)}" if ridge else "alone"
    sheet.say(sheet.scenario.setting)
    sheet.table([sheet.scenario.item, *range(1, len(y) + 1)], ["x₁", *x1], ["x₂", *x2], ["y", *y])
    sheet.say(
        f"Fit ŷ = w₁x₁ + w₂x₂, with no intercept, to minimise the summed squared error {penalty}.",
        "X has a row (x₁, x₂) for each example.",
    )

    sheet.vector("gram", "XᵀX, as (top left, off-diagonal, bottom right)", gram)
    sheet.labels(["top left", "off-diagonal, off diag", "bottom right"])
    sheet.mistake(
        "penalty-included",
        (a, b, c),
        "That is XᵀX + λI, which comes next; XᵀX itself has no λ.",
        when=ridge > 0,
    )
    sheet.vector("moments", "Xᵀy", moments)
    sheet.vector(
        "w",
        "Weights (w₁, w₂)",
        fit.w,
        follow=lambda gram, moments: two_weight_fit(gram, moments, ridge).w,
    )
    sheet.mistake(
        "fitted-separately",
        moments / (a, c),
        "You ignored the off-diagonal entry; the two weights must be solved for together.",
    )
    sheet.mistake(
        "no-determinant", fit.numerators, "You did not divide by the determinant when inverting."
    )
    sheet.mistake(
        "not-negated",
        two_weight_fit(gram * (1, -1, 1), moments, ridge).w,
        "In the inverse of a 2×2 matrix, the off-diagonal entries change sign.",
    )
    sheet.mistake(
        "penalty-ignored",
        two_weight_fit(gram, moments, 0).w,
        "That is the fit with no penalty; add λ to the diagonal of XᵀX first.",
        when=ridge > 0,
    )
    sheet.mistake(
        "penalty-everywhere",
        two_weight_fit(gram + ridge, moments, 0).w,
        "You added λ to every entry of XᵀX; λI adds it to the diagonal only.",
        when=ridge > 0,
    )

    matrix = "XᵀX + λI" if ridge else "XᵀX"
    sheet.step(f"Solve ({matrix})w = Xᵀy. The entries are dot products of the features and y.")
    for name, left, right in (
        ("x₁·x₁", x1, x1),
        ("x₁·x₂", x1, x2),
        ("x₂·x₂", x2, x2),
        ("x₁·y", x1, y),
        ("x₂·y", x2, y),
    ):
        sheet.step(name, sum_of("{}*{}", left, right), left @ right)
    diagonal = (fill("({} + {})", entry, ridge) if ridge else entry for entry in gram[::2])
    sheet.step(f"det({matrix})", fill("{}*{} - {}**2", *diagonal, b), fit.determinant)
    sheet.step("To invert, swap the diagonal entries, negate the others and divide by det.")
    cramer = "({}*{} - {}*{})/{}"
    sheet.step("w₁", fill(cramer, c, moments[0], b, moments[1], fit.determinant), fit.w[0])
    sheet.step("w₂", fill(cramer, a, moments[1], b, moments[0], fit.determinant), fit.w[1])


TOLD_AS: ToldAs = {"ridge": lambda ridge: ridge or "squared error alone"}
