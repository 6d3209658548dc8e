from math import comb
from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    Numbers,
    OneOf,
    OpenProbability,
    Sheet,
    ToldAs,
    added,
    figure,
    require,
)
from quizzer.generators.kit.layers import bars

TOLD_AS: ToldAs = {
    "alternative": lambda alternative: (
        "two-sided" if alternative == "either" else f"favours {alternative}"
    )
}


def draw(rng: Dice) -> Givens:
    flips = rng.randint(5, 10)
    rarer, side = rng.randint(0, (flips - 1) // 3), rng.choice(["heads", "tails"])
    return {
        "heads": flips - rarer if side == "heads" else rarer,
        "flips": flips,
        "alpha": rng.choice([0.01, 0.02, 0.05, 0.1]),
        "alternative": "either" if rng.chance(0.6) else side,
    }


def solve(
    sheet: Sheet,
    heads: Count,
    flips: Annotated[int, Numbers(whole=True, least=1, most=30)],
    alpha: OpenProbability = 0.05,
    alternative: Annotated[str, OneOf("either", "heads", "tails")] = "either",
) -> None:
    require(heads <= flips, "There are more heads than flips. Give at most as many heads as flips.")
    two_sided = alternative == "either"
    upwards = 2 * heads > flips if two_sided else alternative == "heads"
    extreme = range(heads, flips + 1) if upwards else range(heads + 1)
    ways = np.array([comb(flips, k) for k in range(flips + 1)], dtype=float)
    chances = ways / 2**flips
    tail, observed = chances[extreme].sum(), chances[heads]
    sides = 2 if two_sided else 1
    p_value = min(1, sides * tail)
    sheet.avoid(abs(p_value - alpha) < 0.1 * alpha)
    sheet.say(
        sheet.scenario.setting,
        f"The number of heads is {heads}, out of {flips} independent flips.",
        "The null hypothesis is that the coin is fair.",
    )
    sheet.say(
        "Use an exact two-sided binomial test."
        if two_sided
        else "Use an exact one-sided binomial test. "
        f"The alternative, chosen in advance, is that the coin favours {alternative}.",
        f"The significance level is α = {figure(alpha, 7)}.",
    )

    sheet.number("p_value", "p-value", p_value)
    sheet.mistake(
        "observed-only",
        observed,
        "That is the chance of exactly this count; add the more extreme results too.",
        when=len(extreme) > 1,
    )
    sheet.mistake(
        "observed-left-out",
        sides * (tail - observed),
        "You counted only more extreme results; the observed count belongs in the tail too.",
        when=len(extreme) > 1,
    )
    if two_sided:
        sheet.mistake(
            "one-tail", tail, "That is one tail; a two-sided test counts the opposite tail too."
        )
    else:
        sheet.mistake(
            "both-tails", 2 * tail, "You doubled the tail; a one-sided test counts only one."
        )

    reject = p_value <= alpha
    sheet.yes_no(
        "reject",
        "Is the null hypothesis rejected?",
        reject,
        follow=lambda p_value: p_value <= alpha,
    )
    sheet.labels(["reject", "retain"])

    sheet.step("Under the null hypothesis, every sequence of flips is equally likely.")
    sheet.step(
        f"P(heads {'≥' if upwards else '≤'} {heads})", f"({added(ways[extreme])})/2**{flips}", tail
    )
    if two_sided:
        doubled = f"2*{int(ways[extreme].sum())}/{2**flips}"
        sheet.step(
            "The null is symmetric, so p",
            doubled if 2 * tail <= 1 else f"min(1, {doubled})",
            p_value,
        )
    if reject:
        sheet.step("The p-value is at most α, so reject the null hypothesis.")
    else:
        sheet.step("The p-value is above α, so do not reject. The coin may still be biased.")

    counted_in = [*extreme, *(flips - k for k in extreme if two_sided)]
    labels = [f"{k}, counted" if k in counted_in else str(k) for k in range(flips + 1)]
    sheet.picture(
        bars, "The chance of each number of heads from a fair coin", labels, chances, counted_in
    )
