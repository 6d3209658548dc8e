from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    OneOf,
    PositiveCount,
    Sheet,
    ToldAs,
    Twist,
    figures,
    fill,
    require,
    sum_of,
)
from quizzer.generators.kit.layers import paired_bars
from quizzer.maths import Array

Grades = Annotated[Array, Numbers(1, least=0, most=20)]
Gain = Annotated[str, OneOf("linear", "exponential")]

_OTHER_GAIN = {"linear": "exponential", "exponential": "linear"}
_GAIN_IN_WORDS = {"linear": "the grade itself", "exponential": "2^grade − 1"}

TWIST = Twist(
    "the gain is defined in the other common way",
    given="gain",
    change=lambda gain: _OTHER_GAIN[gain],
    part="ndcg",
)
TOLD_AS: ToldAs = {"gain": lambda gain: f"gain is {gain}"}


def draw(rng: Dice) -> Givens:
    return {"grades": rng.integers(4, 0, 3), "k": 3, "gain": rng.choice(tuple(_OTHER_GAIN))}


def _gains(grades: Array, gain: str) -> Array:
    return grades if gain == "linear" else 2**grades - 1


def _best_first(gains: Array) -> Array:
    return np.sort(gains)[::-1]


def solve(sheet: Sheet, grades: Grades, k: PositiveCount, gain: Gain) -> None:
    require(grades.any(), "Every grade is 0, so NDCG is undefined. Give a grade above 0.")
    ranks = np.arange(1, min(k, len(grades)) + 1)
    logs = np.log2(ranks + 1)
    gains = _gains(grades, gain)
    top, best = gains[:k], _best_first(gains)[:k]
    dcg, ideal = (top / logs).sum(), (best / logs).sum()
    sheet.avoid(np.array_equal(top, best) or len(set(grades)) < 3)
    sheet.say(sheet.scenario.setting, "These are all the judged items, as it ranked them.")
    sheet.table(["Rank", *range(1, len(grades) + 1)], ["Grade", *grades])
    sheet.say(
        f"The gain is {gain}: {_GAIN_IN_WORDS[gain]}.",
        "Discount by log₂(rank + 1), and take log₂ 3 ≈ 1.585.",
        f"Evaluate the list at k = {k}.",
    )

    sheet.number("dcg", "DCG at k", dcg)
    sheet.mistake(
        "natural-log",
        (top / np.log(ranks + 1)).sum(),
        "That uses the natural logarithm. Divide each gain by log₂(rank + 1).",
    )
    sheet.mistake(
        "other-gain",
        (_gains(grades, _OTHER_GAIN[gain])[:k] / logs).sum(),
        f"That uses the {_OTHER_GAIN[gain]} gain. Here the gain is {_GAIN_IN_WORDS[gain]}.",
    )

    sheet.number("ndcg", "NDCG at k", dcg / ideal, follow=lambda dcg: dcg / ideal)
    sheet.mistake(
        "ideal-from-top-k",
        dcg / (_best_first(top) / logs).sum(),
        "That ideal order only sorts the top k. Sort all the judged items, and take the best k.",
        when=not np.array_equal(_best_first(top), best),
    )

    sheet.step("DCG adds gain/log₂(rank + 1) over the top k ranks.")
    sheet.step(f"The gains there are {figures(top)}. The ideal order has {figures(best)}.")
    sheet.step("DCG", sum_of("{}/{}", top, logs), dcg)
    sheet.step("Ideal DCG", sum_of("{}/{}", best, logs), ideal)
    sheet.step("NDCG", fill("{}/{}", dcg, ideal), dcg / ideal)
    sheet.picture(
        paired_bars,
        "Discounted gain",
        [f"Rank {rank}" for rank in ranks],
        {"actual": top / logs, "ideal": best / logs},
    )
