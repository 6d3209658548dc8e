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
    require,
    times,
)
from quizzer.generators.pictures.fits import z_on_the_bell
from quizzer.maths.error_bars import Z_95, standard_error


def draw(rng: Dice) -> Givens:
    p_b = rng.decimal(0.65, 0.83, 0.01)
    p_a = round(p_b + rng.decimal(0.01, 0.09, 0.01), 2)
    return {"p_a": p_a, "p_b": p_b, "n": rng.choice([200, 300, 400, 500, 800, 1000])}


def solve(sheet: Sheet, p_a: Probability, p_b: Probability, n: PositiveCount) -> None:
    se_a, se_b = standard_error(p_a, n), standard_error(p_b, n)
    se = np.hypot(se_a, se_b)
    require(se, "z is undefined when each accuracy is 0 or 1. Give one strictly between them.")
    z = (p_a - p_b) / se
    sheet.avoid(abs(z - Z_95) < 0.15)
    sheet.say(
        sheet.scenario.setting,
        f"Model A has accuracy {figure(p_a)} and model B {figure(p_b)}.",
        f"Each was scored on its own independent sample of {counted(n, 'example')}.",
    )
    sheet.say(
        "Use the normal approximation, unpooled, with accuracies as fractions of 1.",
        f"Test two-sided at the 5% level, where the critical value is {Z_95}.",
    )

    slips = [
        (
            "one-accuracy",
            standard_error((p_a + p_b) / 2, n),
            "You used the standard error of one accuracy, the mean of A and B; both are noisy, "
            "so add their variances.",
        ),
        (
            "errors-added",
            se_a + se_b,
            "You added the standard errors; add their squares, then take the root.",
        ),
        ("no-root", se**2, "You used the variance of the difference; take its square root."),
    ]
    sheet.number("se_difference", "Standard error of the difference A - B", se)
    sheet.bound(Bound.EITHER_SIDE)
    for slip in slips:
        sheet.mistake(*slip)

    sheet.number(
        "z", "z-score of A - B", z, follow=lambda se_difference: (p_a - p_b) / se_difference
    )
    for slip_id, wrong_se, explanation in slips:
        sheet.mistake(slip_id, (p_a - p_b) / wrong_se, explanation)
    sheet.mistake("reversed", -z, "That is the z-score of B - A; subtract B from A.")

    significant = abs(z) > Z_95
    sheet.yes_no(
        "significant", "Is the difference significant?", significant, follow=lambda z: abs(z) > Z_95
    )
    sheet.labels(["significan", "insignifican"])

    sheet.step("Independent variances add, and each accuracy's is p(1 - p)/n.")
    variances = fill("sqrt({}*{}/{} + {}*{}/{})", p_a, 1 - p_a, n, p_b, 1 - p_b, n)
    sheet.step("SE", variances, se)
    sheet.step("z", fill("({} - {})/{}", p_a, p_b, se), z)
    if significant:
        sheet.step(f"|z| is above {Z_95}: significant. Equal models seldom differ by so much.")
    else:
        sheet.step(f"|z| is not above {Z_95}: not significant. The gap could be sampling noise.")
    sheet.step("Models that share one test set need a paired test, such as McNemar's.")
    sheet.picture(z_on_the_bell, z)


TWIST = Twist("each test set is four times as large", given="n", change=times(4), part="z")
