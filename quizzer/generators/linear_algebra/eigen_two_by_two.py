import numpy as np

from quizzer.generators.kit import Dice, Givens, Matrix, Sheet, Twist, fill, require
from quizzer.generators.linear_algebra.matrices import show_matrix, two_by_two


def _plus_twice_the_identity(matrix: list[list[float]]) -> list[list[float]]:
    (a, b), (c, d) = matrix
    return [[a + 2, b], [c, d + 2]]


TWIST = Twist(
    "2I is added to A", given="matrix", change=_plus_twice_the_identity, part="eigenvalues"
)


def draw(rng: Dice) -> Givens:
    smaller, larger = sorted(rng.integers(2, -4, 7, distinct=True))
    b, slope = rng.integers(2, -3, 3, without=[0])
    a = larger - b * slope
    d = larger + smaller - a
    return {"matrix": [[a, b], [slope * (larger - d), d]]}


def solve(sheet: Sheet, matrix: Matrix) -> None:
    two_by_two(matrix)
    sheet.avoid(abs(matrix).max() > 8)
    (a, b), (c, d) = matrix
    trace, determinant = a + d, a * d - b * c
    discriminant = (a - d) ** 2 + 4 * b * c
    if abs(discriminant) <= 1e-12 * abs(b * c):  # a repeated root, apart from rounding error
        discriminant = 0.0
    require(discriminant >= 0, "The eigenvalues are complex. Give a matrix with real eigenvalues.")
    gap = np.sqrt(discriminant)
    larger, smaller = (trace + gap) / 2, (trace - gap) / 2

    sheet.say(sheet.scenario.setting)
    show_matrix(sheet, matrix)

    sheet.vector("eigenvalues", "Eigenvalues of A, larger first", (larger, smaller))
    sheet.mistake(
        "diagonal",
        (max(a, d), min(a, d)),
        "Those are the diagonal entries, which are the eigenvalues only if this A is triangular.",
    )
    sheet.mistake(
        "trace-sign",
        (-smaller, -larger),
        "The signs are reversed. The equation is λ² − trace·λ + det = 0, with a minus sign.",
    )

    sheet.step("The eigenvalues are the roots of λ² − trace·λ + det = 0.")
    sheet.step("Trace", fill("{} + {}", a, d), trace)
    sheet.step("Determinant", fill("{}*{} - {}*{}", a, d, b, c), determinant)
    sheet.step("Discriminant", fill("{}**2 - 4*{}", trace, determinant), discriminant)
    sheet.step("Larger root λ", fill("({} + sqrt({}))/2", trace, discriminant), larger)
    sheet.step("Smaller root", fill("({} - sqrt({}))/2", trace, discriminant), smaller)

    # If b is 0, the first row does not fix the second entry, and the first entry may have to be 0.
    if b != 0:
        _ask_for_the_eigenvector(sheet, matrix, larger, smaller)


def _ask_for_the_eigenvector(sheet: Sheet, matrix: Matrix, larger: float, smaller: float) -> None:
    a, b = matrix[0]
    second = (larger - a) / b
    sheet.vector(
        "eigenvector",
        "Eigenvector of the larger one, with first entry 1",
        (1, second),
        follow=lambda eigenvalues: (1, (eigenvalues[0] - a) / b),
    )
    sheet.mistake(
        "other-eigenvector", (1, (smaller - a) / b), "That belongs to the smaller eigenvalue."
    )
    sheet.mistake(
        "sign", (1, -second), "The second entry has the wrong sign. Check that Av equals λv."
    )

    sheet.step("Fix the eigenvector's first entry, v₁", None, 1)
    sheet.step("The first row of Av = λv gives v₂", fill("({} - {})/{}", larger, a, b), second)
