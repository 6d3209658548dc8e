from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    Sheet,
    Twist,
    Vector,
    figures,
    fill,
    indexed,
    require,
    same_length,
    times,
)
from quizzer.generators.linear_algebra.matrices import show_matrix, two_by_two

BOWL, DOME, SADDLE = "a bowl, with a minimum", "a dome, with a maximum", "a saddle"

TWIST = Twist("x is doubled", given="x", change=times(2), part="gradient")


def draw(rng: Dice) -> Givens:
    sign = rng.sign()
    first, last = rng.integers(2, 1, 3)
    upper, lower = rng.integers(2, -4, 4, distinct=True)
    return {
        "matrix": [[sign * first, upper], [lower, (sign if rng.chance(0.9) else -sign) * last]],
        "b": rng.integers(2, -4, 4, without=[0]),
        "x": rng.integers(2, -2, 3, without=[0]),
    }


def solve(sheet: Sheet, matrix: Matrix, b: Vector, x: Vector) -> None:
    two_by_two(matrix)
    same_length(matrix=matrix, b=b, x=x)
    hessian = matrix + matrix.T
    (first, mixed), (_, last) = hessian
    determinant = first * last - mixed**2
    require(
        abs(determinant) > 1e-12 * mixed**2,
        "The Hessian A + Aᵀ is singular, so f is no bowl, dome or saddle. Change the matrix.",
    )
    gradient = hessian @ x + b
    by_diagonal = BOWL if first > 0 else DOME
    shape = by_diagonal if determinant > 0 else SADDLE

    sheet.say(
        sheet.scenario.setting,
        f"It is f(x) = xᵀAx + b·x, with b = {figures(b, 7)}.",
        f"The current point is x = {figures(x, 7)}.",
    )
    show_matrix(sheet, matrix)

    sheet.vector("gradient", "Gradient of f at x", gradient)
    sheet.mistake(
        "assumed-symmetric",
        2 * matrix @ x + b,
        "You used 2Ax, which needs a symmetric A. Use (A + Aᵀ)x.",
    )
    sheet.mistake(
        "one-term", matrix @ x + b, "You used Ax, but x appears twice in xᵀAx. Use (A + Aᵀ)x."
    )
    sheet.mistake("no-linear-term", hessian @ x, "The term b·x adds b to the gradient.")

    sheet.choice("shape", "The graph of f is", shape, [BOWL, DOME, SADDLE])
    sheet.mistake(
        "by-diagonal",
        by_diagonal,
        "The diagonal is not enough. Here det H < 0, so the eigenvalues of H differ in sign.",
        when=shape == SADDLE and first * last > 0,
    )

    sheet.step("The Hessian is H = A + Aᵀ, and the gradient is Hx + b.")
    sheet.step(f"H has the rows {figures(hessian[0], 7)} and {figures(hessian[1], 7)}.")
    for index, row in enumerate(hessian):
        working = fill("{}*{} + {}*{} + {}", row[0], x[0], row[1], x[1], b[index])
        sheet.step(f"∂f/∂{indexed('x', index + 1)}", working, gradient[index])
    sheet.step("det H", fill("{}*{} - {}**2", first, last, mixed), determinant)
    reasons = {
        BOWL: "det H and the trace are positive, so both eigenvalues are positive: a bowl.",
        DOME: "det H > 0 and the trace is negative, so both eigenvalues are negative: a dome.",
        SADDLE: "det H is negative, so the eigenvalues have opposite signs: a saddle.",
    }
    sheet.step(reasons[shape])
