from statistics import NormalDist

import numpy as np

from quizzer.generators.kit import (
    Bound,
    Dice,
    Flag,
    Givens,
    OpenProbability,
    Positive,
    Sheet,
    ToldAs,
    Twist,
    figure,
    fill,
    require,
    times,
)

TOLD_AS: ToldAs = {"relative": lambda relative: "relative lift" if relative else "absolute lift"}


def draw(rng: Dice) -> Givens:
    relative = rng.chance(0.5)
    return {
        "baseline": rng.choice([0.1, 0.2, 0.3, 0.4, 0.5]),
        "lift": rng.choice([10, 20, 30, 40] if relative else [2, 4, 5, 10]),
        "relative": relative,
        "alpha": rng.choice([0.01, 0.05, 0.1]),
        "power": rng.choice([0.8, 0.9]),
    }


def solve(
    sheet: Sheet,
    baseline: OpenProbability,
    lift: Positive,
    relative: Flag,
    alpha: OpenProbability = 0.05,
    power: OpenProbability = 0.8,
) -> None:
    scaled, shifted = baseline * (1 + lift / 100), baseline + lift / 100
    target = scaled if relative else shifted
    require(target < 1, "The lift takes the rate to 1 or beyond. Give a smaller lift.")
    require(power > 0.5, "The formula needs a power above 0.5. Give a higher power.")
    z_alpha, z_power = (round(abs(NormalDist().inv_cdf(p)), 2) for p in (alpha / 2, power))

    def variance_sum(target: float) -> float:
        return baseline * (1 - baseline) + target * (1 - target)

    def needed(z: float, target: float, variance: float) -> float:
        # Rounding first keeps a whole number from being pushed up by floating-point error.
        return float(np.ceil(np.round(z**2 * variance / (target - baseline) ** 2, 6)))

    z, variance = z_alpha + z_power, variance_sum(target)
    users = needed(z, target, variance)
    effect = (
        f"a relative lift of {figure(lift, 7)}%"
        if relative
        else f"an absolute lift of {figure(lift, 7)} percentage points"
    )
    sheet.say(
        sheet.scenario.setting,
        f"The control's rate is {figure(baseline, 7)}, and you want to detect {effect}.",
    )
    sheet.say(
        f"The test is two-sided at α = {figure(alpha, 7)} (z = {z_alpha}),",
        f"with a power of {figure(power, 7)} (z = {z_power}).",
        "The arms are equal in size. Use the normal approximation with each arm's own",
        "variance (unpooled), and give rates as fractions of 1.",
    )

    sheet.number("target", "The treatment's rate with this lift", target)
    if relative:
        sheet.mistake(
            "read-as-absolute",
            shifted,
            "You added percentage points; a relative lift multiplies the control's rate.",
        )
    else:
        sheet.mistake(
            "read-as-relative",
            scaled,
            "You multiplied the control's rate; an absolute lift is added to it.",
        )

    sheet.number(
        "variance", "Sum of the two arms' variances per user", variance, follow=variance_sum
    )
    sheet.mistake(
        "one-arm",
        baseline * (1 - baseline),
        "That is the control's variance; add the treatment's too.",
    )

    sheet.number(
        "users",
        "Users in each arm, rounded up",
        users,
        follow=lambda target, variance: needed(z, target, variance),
    )
    sheet.large()
    sheet.bound(Bound.LOWER)
    sheet.mistake(
        "power-ignored",
        needed(z_alpha, target, variance),
        "You left out the z for power, so the test would detect this lift only half the time.",
    )
    sheet.mistake(
        "both-arms", 2 * users, "That is the total for both arms; give the number in each."
    )

    sheet.step("Add the two z values. The lift must span that many standard errors.")
    sheet.step(
        "Treatment's rate",
        fill("{}*(1 + {})" if relative else "{} + {}", baseline, lift / 100),
        target,
    )
    sheet.step(
        "Sum of variances",
        fill("{}*{} + {}*{}", baseline, 1 - baseline, target, 1 - target),
        variance,
    )
    sheet.step(
        "Users in each arm",
        fill("ceiling(({} + {})**2*{}/{}**2)", z_alpha, z_power, variance, target - baseline),
        users,
    )


TWIST = Twist("the lift is half as large", given="lift", change=times(0.5), part="users")
