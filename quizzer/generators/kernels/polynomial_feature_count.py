import math
from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    PositiveCount,
    Sheet,
    counted,
    fill,
    require,
)

Degree = Annotated[int, Numbers(whole=True, least=1, most=20)]

_MOST_COUNTED = 10**15  # a float holds every whole number up to here


def draw(rng: Dice) -> Givens:
    degree = rng.choice([2, 2, 3, 3, 4])
    return {"features": rng.randint(degree + 1, {2: 200, 3: 80, 4: 30}[degree]), "degree": degree}


def solve(sheet: Sheet, features: PositiveCount, degree: Degree) -> None:
    total, exact = math.comb(features + degree, degree), math.comb(features + degree - 1, degree)
    require(
        total < _MOST_COUNTED,
        "That makes 1e15 monomials or more. Give fewer features or a lower degree.",
    )

    sheet.say(
        sheet.scenario.setting,
        f"There {'is' if features == 1 else 'are'} {counted(features, 'input feature')}, "
        f"and the polynomial has degree {degree}.",
    )
    sheet.say(
        "Count the distinct monomials. A feature may repeat, as in x₁², "
        "and x₁x₂ is the same as x₂x₁.",
        "The constant 1 is the monomial of degree 0.",
    )

    slips = [
        (
            "ordered",
            features**degree,
            "That is dᵖ for d features and degree p, which counts x₁x₂ and x₂x₁ separately.",
        ),
        (
            "no-repeats",
            math.comb(features, degree),
            "That counts only top-degree products of different features; a feature may repeat.",
        ),
    ]
    sheet.integer("up_to_degree", f"Monomials of degree 0 to {degree}", total)
    for slip in slips:
        sheet.mistake(*slip)
    sheet.mistake(
        "top-degree-only", exact, "That is the top degree alone; count the lower degrees too."
    )
    sheet.mistake("no-constant", total - 1, "One short: the constant counts too.")

    sheet.integer("exact_degree", f"Monomials of degree exactly {degree}", exact)
    for slip in slips:
        sheet.mistake(*slip)
    sheet.mistake(
        "all-degrees", total, "That includes the lower degrees; count the top degree alone."
    )

    sheet.step("Choosing p factors from d features, with repeats: C(d + p - 1, p) ways.")
    sheet.step(
        f"Degree exactly {degree}", fill("binomial({}, {})", features + degree - 1, degree), exact
    )
    sheet.step("Allowing 1 as a factor brings in every lower degree: C(d + p, p).")
    sheet.step(f"Degree 0 to {degree}", fill("binomial({}, {})", features + degree, degree), total)
    sheet.step("(x·z + c)ᵖ uses them all if c > 0, and only the top degree if c = 0.")
