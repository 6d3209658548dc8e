import numpy as np

from quizzer.generators.kit import (
    Bound,
    Dice,
    Givens,
    Positive,
    PositiveCounts,
    Positives,
    Sheet,
    Twist,
    Vector,
    figure,
    fill,
    require,
    same_length,
    sum_of,
    times,
)
from quizzer.maths import Array

# Pairs of standard errors whose squares add up to a round square.
STANDARD_ERRORS = [(0.6, 0.8), (1.2, 1.6), (1.5, 2), (3, 4)]


def draw(rng: Dice) -> Givens:
    errors = np.array(rng.shuffled(rng.choice(STANDARD_ERRORS)))
    sizes = np.array([rng.choice([16, 25, 100]) for _ in errors])
    base = rng.randrange(60, 95, 5)
    gap = rng.sign() * round(np.hypot(*errors) * rng.decimal(0.8, 3.2, 0.4), 1)
    return {
        "means": [round(float(base + gap), 1), base],
        "deviations": np.round(errors * np.sqrt(sizes), 1).tolist(),
        "sizes": sizes.tolist(),
        "critical": critical_value(errors**2, sizes),
    }


def critical_value(variances: Array, sizes: Array) -> float:
    """Welch's two-sided 5% value, from a series that suits 15 or more degrees of freedom."""
    freedom = variances.sum() ** 2 / np.sum(variances**2 / (sizes - 1))
    return round(float(1.959964 + 2.3723 / freedom + 2.8225 / freedom**2 + 2.556 / freedom**3), 2)


def solve(
    sheet: Sheet, means: Vector, deviations: Positives, sizes: PositiveCounts, critical: Positive
) -> None:
    same_length(means=means, deviations=deviations, sizes=sizes)
    require(len(means) == 2, "The test compares two groups. Give two entries in each list.")
    require(sizes.min() >= 2, "A standard deviation needs two values. Give sizes of 2 or more.")
    se, gap = np.sqrt(np.sum(deviations**2 / sizes)), means[0] - means[1]
    t = gap / se
    sheet.avoid(abs(abs(t) - critical) < 0.15)
    sheet.say(sheet.scenario.setting, "The groups are independent.")
    sheet.table(
        ["Group", "Mean", "Sample standard deviation", "Size"],
        *zip("AB", means, deviations, sizes, strict=True),
    )
    sheet.say(f"Use Welch's t-test, two-sided, with the critical value {figure(critical, 7)}.")

    sheet.number("se", "Standard error of the difference in means", se)
    sheet.bound(Bound.EITHER_SIDE)
    sheet.mistake(
        "errors-added",
        np.sum(deviations / np.sqrt(sizes)),
        "You added the standard errors; add their squares, then take the root.",
    )
    sheet.mistake(
        "not-squared",
        np.sqrt(np.sum(deviations / sizes)),
        "You used s/n under the root; the variance of a mean is s²/n.",
    )

    sheet.number("t", "t statistic for A − B", t, follow=lambda se: gap / se)
    sheet.mistake("reversed", -t, "That is the statistic for B − A; subtract B from A.")

    significant = abs(t) > critical
    sheet.yes_no(
        "significant",
        "Is the difference significant?",
        significant,
        follow=lambda t: abs(t) > critical,
    )
    sheet.labels(["significan", "insignifican"])

    sheet.step("Each mean has the variance s²/n, and independent variances add.")
    sheet.step("SE", f"sqrt({sum_of('{}**2/{}', deviations, sizes)})", se)
    sheet.step("t", fill("({} - {})/{}", *means, se), t)
    if significant:
        sheet.step(f"|t| is above {figure(critical)}, so the difference is significant.")
    else:
        sheet.step(f"|t| is not above {figure(critical)}, so the difference is not significant.")


TWIST = Twist(
    "both standard deviations are twice as large", given="deviations", change=times(2), part="t"
)
