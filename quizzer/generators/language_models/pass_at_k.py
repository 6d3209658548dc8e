from math import comb
from typing import Annotated

import numpy as np

from quizzer.generators.kit import Count, Dice, Givens, Numbers, Sheet, Twist, fill, plus, require
from quizzer.generators.kit.layers import bars

TWIST = Twist("one more of the attempts passes", given="c", change=plus(1), part="pass_at_k")

Attempts = Annotated[int, Numbers(whole=True, least=1, most=1000)]


def draw(rng: Dice) -> Givens:
    n = rng.randint(5, 20)
    return {"n": n, "c": rng.randint(1, n - 3), "k": rng.randint(2, 4 if n <= 10 else 3)}


def solve(sheet: Sheet, n: Attempts, c: Count, k: Attempts) -> None:
    require(c <= n and k <= n, "c and k must each be at most n, the number of attempts.")

    def all_fail(size: int) -> float:
        return comb(n - c, size) / comb(n, size)

    estimate = 1 - all_fail(k)
    sheet.avoid(estimate > 0.97)
    sheet.say(
        sheet.scenario.setting,
        f"For one task, it samples n = {n} attempts, and the number that pass is c = {c}.",
    )
    sheet.say(
        f"Estimate pass@k for k = {k}, the probability that at least one of k attempts passes.",
        "Use the unbiased estimator, which draws from the n attempts without replacement.",
    )

    sheet.number("pass_at_k", "Estimate of pass@k", estimate)
    sheet.mistake(
        "with-replacement",
        1 - (1 - c / n) ** k,
        "That draws with replacement, which is biased low. Use 1 − C(n − c, k)/C(n, k).",
    )
    sheet.mistake(
        "expected-passes",
        k * c / n,
        "That is the expected number of passes. Use 1 minus the chance that all k fail.",
        when=c > 1,
    )
    sheet.mistake(
        "all-fail", all_fail(k), "That is the probability that all k fail. Subtract it from 1."
    )

    sheet.step("Count the sets of k attempts that hold only failures, and take the complement.")
    sheet.step("All k fail", f"binomial({n - c}, {k})/binomial({n}, {k})", all_fail(k))
    sheet.step("pass@k", fill("1 - {}", all_fail(k)), estimate)
    sizes = range(max(1, k - 3), min(n, k + 3) + 1)
    sheet.picture(
        bars,
        "pass@k",
        [f"k = {size}" for size in sizes],
        np.array([1 - all_fail(size) for size in sizes]),
        [sizes.index(k)],
    )
