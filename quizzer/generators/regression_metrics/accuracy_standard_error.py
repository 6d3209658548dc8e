import numpy as np

from quizzer.generators.kit import (
    Bound,
    Dice,
    Givens,
    PositiveCount,
    Probability,
    Sheet,
    Twist,
    counted,
    figure,
    fill,
    times,
)
from quizzer.generators.pictures.fits import error_bars
from quizzer.maths.error_bars import Z_95, standard_error

# The usual rule of thumb: the normal approximation wants this many right and this many wrong.
_FEWEST_OF_EACH = 10


def draw(rng: Dice) -> Givens:
    return {"p": rng.decimal(0.6, 0.95, 0.01), "n": 100 * rng.randint(1, 15)}


def solve(sheet: Sheet, p: Probability, n: PositiveCount) -> None:
    se = standard_error(p, n)
    half_width = Z_95 * se
    too_few = round(n * min(p, 1 - p), 9) < _FEWEST_OF_EACH
    sheet.avoid(too_few)
    sheet.say(
        sheet.scenario.setting,
        f"Its accuracy is {figure(p)} on {counted(n, 'independent test example')}.",
    )
    sheet.say(f"Use the normal (Wald) interval with z = {Z_95}. Answer as fractions of 1.")

    sheet.number("se", "Standard error of the accuracy", se)
    sheet.bound(Bound.EITHER_SIDE)
    sheet.mistake("no-root", se**2, "That is the variance p(1 - p)/n; take its square root.")
    sheet.mistake("n-outside-root", se / np.sqrt(n), "You divided by n after the root, not before.")
    sheet.mistake(
        "gave-half-width", half_width, "That is the 95% half-width; leave out the factor 1.96."
    )
    sheet.mistake(
        "no-complement", np.sqrt(p / n), "You left out 1 - p; one example's variance is p(1 - p)."
    )

    sheet.number(
        "half_width", "Half-width of the 95% interval", half_width, follow=lambda se: Z_95 * se
    )
    sheet.bound(Bound.EITHER_SIDE)
    sheet.mistake("full-width", 2 * half_width, "That is the whole width; give one side of it.")
    sheet.mistake("one-se", se, "That is one standard error, about 68%; multiply by 1.96.")
    sheet.mistake("two-se", 2 * se, "You used z = 2, a fair rule of thumb; this asks for 1.96.")

    sheet.step("An accuracy is a mean of n right-or-wrong trials, so SE = √(p(1 - p)/n).")
    sheet.step("SE", fill("sqrt({}*(1 - {})/{})", p, p, n), se)
    sheet.step("Half-width", fill("{}*{}", Z_95, se), half_width)
    if too_few:
        sheet.step(f"With under {_FEWEST_OF_EACH} right or wrong, this interval is unreliable.")
    else:
        sheet.step(f"The 95% interval runs from {p - half_width:.3f} to {p + half_width:.3f}.")
    sheet.picture(error_bars, p, n)


TWIST = Twist("the test set is four times as large", given="n", change=times(4), part="se")
