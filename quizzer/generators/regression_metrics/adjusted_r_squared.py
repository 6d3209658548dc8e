from typing import Annotated

from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    Numbers,
    PositiveCount,
    Sheet,
    counted,
    figure,
    fill,
    require,
)

RSquared = Annotated[float, Numbers(most=1)]


def draw(rng: Dice) -> Givens:
    r2, d = rng.decimal(0.5, 0.82, 0.01), rng.randint(2, 5)
    return {
        "r2": r2,
        "n": rng.randint(15, 32),
        "d": d,
        "larger_r2": round(r2 + rng.decimal(0.01, 0.12, 0.01), 2),
        "larger_d": d + rng.randint(2, 6),
    }


def solve(
    sheet: Sheet,
    r2: RSquared,
    n: PositiveCount,
    d: Count,
    larger_r2: RSquared | None = None,
    larger_d: Count | None = None,
) -> None:
    require((larger_r2 is None) == (larger_d is None), "Give larger_r2 and larger_d, or neither.")
    sheet.say(
        sheet.scenario.setting,
        f"It is fitted by least squares to {counted(n, 'example')}.",
        f"With {counted(d, 'feature')} plus an intercept, its training R² is {figure(r2)}.",
    )
    sheet.step("With d features, adjusted R² = 1 - (1 - R²)(n - 1)/(n - d - 1).")
    smaller = _ask_adjusted(sheet, "adjusted_r2", r2, n, d)
    if larger_r2 is None or larger_d is None:
        return

    require(larger_d > d, f"larger_d must be above d, which is {d}.")
    require(
        larger_r2 >= r2,
        f"Added features cannot lower training R². Give a larger_r2 of at least {figure(r2)}.",
    )
    sheet.say(f"More features are added, making {larger_d}, and it becomes {figure(larger_r2)}.")
    larger = _ask_adjusted(sheet, "larger_adjusted_r2", larger_r2, n, larger_d)
    sheet.avoid(abs(larger - smaller) < 0.01 or larger < 0.15)
    worthwhile = larger > smaller + 1e-12
    sheet.yes_no(
        "worthwhile",
        "Does adjusted R² favour the larger model?",
        worthwhile,
        follow=lambda adjusted_r2, larger_adjusted_r2: larger_adjusted_r2 > adjusted_r2 + 1e-12,
    )
    sheet.labels(["worth, rise, rose, improve", "fall, fell, drop"])
    verdict = "rises, so they earn" if worthwhile else "does not rise, so they do not earn"
    sheet.step("Extra features never lower a least-squares fit's training R².")
    sheet.step(f"Here adjusted R² {verdict} their place.")


def _ask_adjusted(sheet: Sheet, part_id: str, r2: float, n: int, d: int) -> float:
    require(
        n > d + 1, f"Adjusted R² is undefined for {d} features unless n is above {d + 1}. Raise n."
    )
    adjusted = 1 - (1 - r2) * (n - 1) / (n - d - 1)
    features = counted(d, "feature")
    sheet.number(part_id, f"Adjusted R² with {features}", adjusted)
    sheet.mistake(
        "intercept-forgotten",
        1 - (1 - r2) * (n - 1) / (n - d),
        "You divided by n - d; the intercept uses up one more, so divide by n - d - 1.",
    )
    sheet.mistake(
        "ratio-inverted",
        1 - (1 - r2) * (n - d - 1) / (n - 1),
        "Your ratio is upside down, which rewards features; use (n - 1)/(n - d - 1).",
    )
    sheet.mistake(
        "scaled-r2",
        r2 * (n - 1) / (n - d - 1),
        "You scaled R² itself; scale the unexplained share 1 - R², then take it from 1.",
    )
    working = fill("1 - (1 - {})*({} - 1)/({} - {} - 1)", r2, n, n, d)
    sheet.step(f"With {features}", working, adjusted)
    return adjusted
