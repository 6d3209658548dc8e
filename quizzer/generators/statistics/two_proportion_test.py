from dataclasses import replace

import numpy as np

from quizzer.generators.kit import (
    Bound,
    Counts,
    Dice,
    Givens,
    PositiveCounts,
    Sheet,
    fill,
    require,
    same_length,
)
from quizzer.generators.pictures.fits import z_on_the_bell
from quizzer.picture import Plot

# For each of these, 1/n_A + 1/n_B is the square of a round number.
ARM_SIZES = [(200, 200), (800, 800), (5000, 5000), (500, 125), (2000, 500)]


def draw(rng: Dice) -> Givens:
    a, b = rng.choice(ARM_SIZES)
    pooled = rng.choice([0.1, 0.2, 0.5] if b % 10 == 0 else [0.2])
    moved = rng.sign() * rng.randint(2, round(np.sqrt(b * pooled * (1 - pooled)) * 2.2))
    return {"conversions": [round(a * pooled) - moved, round(b * pooled) + moved], "users": [a, b]}


def solve(sheet: Sheet, conversions: Counts, users: PositiveCounts) -> None:
    same_length(conversions=conversions, users=users)
    require(len(users) == 2, "The test compares two arms. Give two entries in each list, A then B.")
    require(
        np.all(conversions <= users), "An arm has more conversions than users. Check the counts."
    )
    rate_a, rate_b = conversions / users
    pooled, gap = conversions.sum() / users.sum(), rate_b - rate_a
    require(0 < pooled < 1, "z is undefined if nobody or everybody converts. Give other counts.")

    def standard_error(pooled: float) -> float:
        return float(np.sqrt(pooled * (1 - pooled) * np.sum(1 / users)))

    se = standard_error(pooled)
    sheet.say(sheet.scenario.setting, "Users are assigned at random.")
    sheet.table(["Arm", "conversions", "users"], *zip("AB", conversions, users, strict=True))
    sheet.say(
        "Use the pooled two-proportion z-test, with no continuity correction.",
        "Give rates as fractions of 1.",
    )

    sheet.number("pooled", "Pooled conversion rate", pooled)
    sheet.mistake(
        "rates-averaged",
        (rate_a + rate_b) / 2,
        "You averaged the two rates; divide all the conversions by all the users.",
        when=users[0] != users[1],
    )

    sheet.number("se", "Standard error of the difference in rates", se, follow=standard_error)
    sheet.bound(Bound.EITHER_SIDE)
    sheet.mistake(
        "one-arm",
        np.sqrt(pooled * (1 - pooled) / users[0]),
        "That is the error of arm A alone; both rates are noisy, so use 1/nA + 1/nB.",
    )
    sheet.mistake(
        "users-summed",
        np.sqrt(pooled * (1 - pooled) / users.sum()),
        "You divided by the total number of users; multiply by 1/nA + 1/nB.",
    )

    sheet.number("z", "z statistic for B − A", gap / se, follow=lambda se: gap / se)
    sheet.mistake(
        "relative-lift",
        gap / rate_a / se,
        "You used the relative lift; the numerator is the difference between the rates.",
    )
    sheet.mistake("reversed", -gap / se, "That is the statistic for A − B; subtract A from B.")

    sheet.step("Under the null hypothesis the arms share one rate, so pool them.")
    sheet.step("Pooled rate", fill("({} + {})/({} + {})", *conversions, *users), pooled)
    sheet.step("SE", fill("sqrt({}*{}*(1/{} + 1/{}))", pooled, 1 - pooled, *users), se)
    sheet.step(
        "B − A", fill("{}/{} - {}/{}", conversions[1], users[1], conversions[0], users[0]), gap
    )
    sheet.step("z", fill("{}/{}", gap, se), gap / se)
    sheet.step("A two-sided test at the 5% level rejects the null when |z| exceeds 1.96.")
    sheet.picture(z_under_the_null, gap / se)


def z_under_the_null(z: float) -> Plot:
    return replace(z_on_the_bell(z), title="Where z falls if the arms have the same rate")
