import math

from quizzer.generators.kit import (
    Bound,
    Dice,
    Givens,
    OpenProbability,
    Sheet,
    figure,
    fill,
    require,
)
from quizzer.maths.error_bars import Z_95


def draw(rng: Dice) -> Givens:
    half_width = rng.decimal(0.015, 0.04, 0.005)
    tighter = rng.choice([0.004, 0.005, 0.008, 0.01])
    return {"p": rng.decimal(0.6, 0.92, 0.01), "half_width": half_width, "tighter": tighter}


def solve(
    sheet: Sheet,
    p: OpenProbability,
    half_width: OpenProbability,
    tighter: OpenProbability | None = None,
) -> None:
    exact = p * (1 - p) * (Z_95 / half_width) ** 2
    n = _round_up(exact)
    sheet.avoid(n < 250)  # a test set is seldom smaller
    sheet.say(
        sheet.scenario.setting,
        f"You expect an accuracy near {figure(p)} and want a 95% interval of",
        f"±{figure(half_width)} around it.",
    )
    sheet.say(f"Use the normal (Wald) interval with z = {Z_95}, at the expected accuracy.")

    sheet.integer("n", "Test examples needed, rounded up", n)
    sheet.bound(Bound.LOWER)
    sheet.mistake("rounded-down", n - 1, "One short: the interval is still too wide, so round up.")
    for slip, examples, explanation in (
        ("no-z", exact / Z_95**2, "That makes one standard error the target; include 1.96."),
        ("z-unsquared", exact / Z_95, "You left 1.96 unsquared; solving for n squares it too."),
        ("full-width", exact * 4, "You halved the ± figure; it is already the half-width."),
        ("no-complement", exact / (1 - p), "You left out 1 - p; the variance is p(1 - p)."),
    ):
        sheet.mistake(slip, _round_up(examples), explanation)
    sheet.mistake(
        "worst-case",
        _round_up(0.25 * (Z_95 / half_width) ** 2),
        "That is the worst case, p = 0.5; use the accuracy you expect.",
    )

    sheet.step("Solve h = z·√(p(1 - p)/n) for n, which gives n = p(1 - p)(z/h)².")
    sheet.step("n", fill("{}*(1 - {})*({}/{})**2", p, p, Z_95, half_width), exact)
    sheet.step("Rounded up", None, n)
    if tighter is None:
        return

    require(tighter < half_width, "tighter must be below half_width.")
    narrowing = half_width / tighter
    sheet.number("growth", f"How many times as many for ±{figure(tighter)}?", narrowing**2)
    sheet.mistake("linear", narrowing, "The interval shrinks as 1/√n, so square that ratio.")
    sheet.mistake("rooted", narrowing**0.5, "You took the ratio's root; n grows with its square.")
    sheet.mistake("inverted", narrowing**-2, "That is upside down; a tighter interval needs more.")
    sheet.step("Growth", fill("({}/{})**2", half_width, tighter), narrowing**2)
    sheet.step("Halving an error bar takes four times the examples.")


def _round_up(examples: float) -> int:
    # Floating point can leave an exact 9604 at 9604.000000000002.
    return math.ceil(examples * (1 - 1e-13))
