import numpy as np

from quizzer.generators.kit import Dice, Givens, Matrix, Sheet, Twist, fill, require, times
from quizzer.generators.linear_algebra.matrices import show_matrix, two_by_two

KIND_DETERMINANTS = (1, 2, 4, 5, 10)

TWIST = Twist("every entry is tripled", given="matrix", change=times(3), part="determinant")


def draw(rng: Dice) -> Givens:
    return {"matrix": [rng.integers(2, -4, 6, without=[0]) for _ in range(2)]}


def solve(sheet: Sheet, matrix: Matrix) -> None:
    two_by_two(matrix)
    (a, b), (c, d) = matrix
    determinant = a * d - b * c
    require(
        abs(determinant) > 1e-12 * abs(a * d),
        "The matrix is singular, so it has no inverse. Give rows that are not parallel.",
    )
    sheet.avoid(abs(determinant) not in KIND_DETERMINANTS)
    adjugate = np.array([d, -b, -c, a])

    sheet.say(sheet.scenario.setting, "Undoing it takes the inverse of A.")
    show_matrix(sheet, matrix)

    sheet.number("determinant", "Determinant of A", determinant)
    sheet.mistake("added", a * d + b * c, "You added the two products. The determinant is ad − bc.")
    sheet.mistake("backwards", -determinant, "That is bc − ad. Start with the main diagonal.")

    sheet.vector(
        "inverse",
        "The four entries of A⁻¹, row by row",
        adjugate / determinant,
        follow=lambda determinant: adjugate / determinant,
    )
    sheet.mistake(
        "not-swapped",
        np.array([a, -b, -c, d]) / determinant,
        "The two entries of the main diagonal must also change places.",
    )
    sheet.mistake(
        "not-negated",
        np.array([d, b, c, a]) / determinant,
        "The two entries off the main diagonal must change sign.",
    )
    sheet.mistake(
        "not-divided", adjugate, "Divide every entry by the determinant.", when=determinant != 1
    )

    sheet.step("Swap the diagonal entries, negate the other two, and divide by det A.")
    sheet.step("det A", fill("{}*{} - {}*{}", a, d, b, c), determinant)
    places = ("Top left", "Top right", "Bottom left", "Bottom right")
    for place, entry in zip(places, adjugate, strict=True):
        sheet.step(place, fill("{}/{}", entry, determinant), entry / determinant)
