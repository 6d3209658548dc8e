import math

import numpy as np

from quizzer.generators.kit import Dice, Givens, Matrix, Sheet, fill, require


def draw(rng: Dice) -> Givens:
    # Each pair makes a right triangle whose hypotenuse has few digits, so the eigenvalues do too.
    half_gap, shared = rng.choice(
        [(0, 2), (0, 3), (0, 5), (1.5, 2), (3, 4), (4, 3), (2.5, 6), (4.5, 6), (6, 8)]
    )
    centre = np.hypot(half_gap, shared) + rng.choice([-4, -3, -2, -1, -1, 0, 1, 2, 3, 4])
    half_gap, shared = rng.sign() * half_gap, rng.sign() * shared
    return {"gram": [[centre + half_gap, shared], [shared, centre - half_gap]]}


def solve(sheet: Sheet, gram: Matrix) -> None:
    require(gram.shape == (2, 2), "gram must be 2 by 2, such as [[2, 1], [1, 2]].")
    (a, b), (mirror, d) = gram
    require(b == mirror, "gram is not symmetric, so no kernel gives it. Give a symmetric matrix.")
    sheet.avoid(min(a, d) < 0)
    centre, radius = (a + d) / 2, np.hypot((a - d) / 2, b)
    if math.isclose(radius, abs(centre), rel_tol=1e-12):  # singular, apart from rounding error
        radius = abs(centre)
    smaller, larger = centre - radius, centre + radius

    sheet.say(sheet.scenario.setting, "On two points, P and Q, it gives this matrix:")
    sheet.table(["K", "P", "Q"], ["P", a, b], ["Q", b, d])

    sheet.vector("eigenvalues", "Its eigenvalues, the lower first", [smaller, larger])
    sheet.labels(["lower, smaller, min", "higher, larger, upper, max"])
    sheet.mistake(
        "diagonal",
        sorted([a, d]),
        "That is the diagonal; the other two entries push the eigenvalues apart.",
    )
    sheet.mistake(
        "no-half",
        [2 * smaller, 2 * larger],
        "Both are doubled; the eigenvalues must add up to the diagonal's sum.",
    )
    sheet.mistake(
        "reversed", [larger, smaller], "The values are right, but the lower one goes first."
    )

    sheet.yes_no(
        "valid",
        "Could a valid kernel give this matrix?",
        smaller >= 0,
        follow=lambda eigenvalues: eigenvalues.min() >= 0,
    )
    sheet.labels(["psd, valid, semi", "indefinite, invalid, negative"])
    sheet.mistake(
        "symmetry-suffices",
        True,
        "Symmetry is not enough: a valid kernel's Gram matrix has no negative eigenvalue.",
        when=smaller < 0,
    )
    sheet.mistake(
        "zero-eigenvalue",
        False,
        "An eigenvalue of 0 is allowed: the matrix need only be positive semi-definite.",
        when=smaller == 0,
    )
    sheet.mistake(
        "negative-entry",
        False,
        "A negative entry off the diagonal is allowed; "
        "only a negative eigenvalue rules a symmetric matrix out.",
        when=smaller > 0 and b < 0,
    )

    sheet.step("A valid kernel's Gram matrices are symmetric, with no negative eigenvalue.")
    sheet.step("The eigenvalues' midpoint", fill("({} + {})/2", a, d), centre)
    sheet.step("Their distance from it", fill("sqrt((({} - {})/2)**2 + {}**2)", a, d, b), radius)
    sheet.step("Lower", fill("{} - {}", centre, radius), smaller)
    sheet.step("Higher", fill("{} + {}", centre, radius), larger)
    sheet.step(
        "Neither is negative, so yes. Proving K valid takes every set of points."
        if smaller >= 0
        else "There is a negative one, so no: one such matrix rules the kernel out."
    )
