from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    NonNegatives,
    OneOf,
    OpenProbability,
    PositiveCount,
    Sheet,
    Twist,
    added,
    counted,
    figure,
    figures,
    fill,
    first_entry,
    not_zero,
    require,
    times,
)
from quizzer.generators.kit.layers import bars

# A running total that equals the target reaches it, despite rounding.
_SLACK = 1e-12


def draw(rng: Dice) -> Givens:
    kind = rng.choice(["eigenvalues", "singular"])
    if kind == "singular":
        values = rng.integers(4, 1, 9, distinct=True)
    else:
        total = rng.choice([20, 25, 40, 50])
        cuts = sorted(rng.integers(4, 1, total - 1, distinct=True))
        values = np.diff([0, *cuts, total]).tolist()
    return {
        "values": sorted(values, reverse=True),
        "kind": kind,
        "k": rng.choice([2, 2, 3]),
        "target": rng.choice([0.7, 0.75, 0.8, 0.85, 0.9, 0.95]),
    }


def solve(
    sheet: Sheet,
    values: NonNegatives,
    kind: Annotated[str, OneOf("eigenvalues", "singular")],
    k: PositiveCount,
    target: OpenProbability,
) -> None:
    not_zero(values=values)
    require(k <= len(values), f"k must be at most the number of values, {len(values)}.")
    is_singular = kind == "singular"
    ranked = np.sort(values)[::-1]
    variances = ranked**2 if is_singular else ranked
    total = variances.sum()
    running = np.cumsum(variances) / total
    needed = int(np.argmax(running >= target - _SLACK)) + 1
    sheet.avoid(len(set(values)) < len(values) or np.abs(running - target).min() < 0.005)

    source = (
        "singular values of the centred data matrix"
        if is_singular
        else "eigenvalues of the covariance matrix"
    )
    sheet.say(sheet.scenario.setting, f"The {source} are {figures(values, 7)}.")

    share = 100 * running[k - 1]
    sheet.percent("share", f"Percentage of variance in the top {counted(k, 'component')}", share)
    sheet.mistake(
        "not-squared",
        100 * ranked[:k].sum() / ranked.sum(),
        "Variance is proportional to the square of a singular value, so square them first.",
        when=is_singular,
    )
    sheet.mistake(
        "squared",
        100 * np.sum(ranked[:k] ** 2) / np.sum(ranked**2),
        "The eigenvalues are already variances, so do not square them.",
        when=not is_singular,
    )
    sheet.mistake(
        "one-component",
        100 * variances[k - 1] / total,
        "That is the share of one component. Add the shares of the components before it.",
    )

    sheet.integer(
        "needed", f"Fewest components that keep at least {figure(100 * target, 7)}%", needed
    )
    sheet.mistake(
        "one-short",
        needed - 1,
        "That many components fall short of the target. Include the one that reaches it.",
        when=needed > 1,
    )

    if is_singular:
        sheet.step("A component's variance is s²/(n − 1), and n − 1 cancels in a share.")
        sheet.step(f"The squared singular values are {figures(variances)}.")
    else:
        sheet.step("Each eigenvalue is the variance along one principal component.")
    sheet.step("Total", added(variances), total)
    sheet.step("Percentage kept", fill("100*({})/{}", added(variances[:k]), total), share)
    sheet.step(f"The running percentages are {figures(100 * running)}.")
    sheet.step("Components needed to reach the target", value=needed)
    names = [f"top {i + 1}" for i in range(len(values))]
    sheet.picture(bars, "Percentage of variance kept", names, 100 * running, [needed - 1])


TWIST = Twist(
    "the first value is twice as large", given="values", change=first_entry(times(2)), part="share"
)
