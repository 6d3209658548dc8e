from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    PositiveCounts,
    Sheet,
    ToldAs,
    Twist,
    fill,
    mean_of,
    plus,
    require,
    sum_of,
)
from quizzer.maths import Array

Hits = Annotated[Array, Numbers(2, among=(0, 1))]

TWIST = Twist(
    "each user has one more relevant item, which was not recommended",
    given="relevant",
    change=plus(1),
    part="map",
)
TOLD_AS: ToldAs = {"hits": lambda hits: ["hit" if hit else "miss" for row in hits for hit in row]}


def draw(rng: Dice) -> Givens:
    k = rng.choice([4, 5])
    found = [rng.randint(1, 2), rng.randint(2, 3)]
    return {
        "hits": [rng.shuffled([1] * count + [0] * (k - count)) for count in found],
        "relevant": [found[0] + rng.randint(0, 1), found[1] + rng.randint(1, 5)],
    }


def solve(sheet: Sheet, hits: Hits, relevant: PositiveCounts) -> None:
    users, k = hits.shape
    require(users <= 10 and k <= 20, "Give at most 10 users, with at most 20 ranks each.")
    require(len(relevant) == users, "Give one count in relevant for each row of hits.")
    found = hits.sum(axis=1)
    require(
        np.all(found <= relevant),
        "A user has more hits than relevant items. Raise that user's count in relevant.",
    )
    ranks = np.arange(1, k + 1)
    precisions = hits.cumsum(axis=1) / ranks
    totals, divisors = (precisions * hits).sum(axis=1), np.minimum(relevant, k)
    ap = totals / divisors
    names = [f"User {number}" for number in range(1, users + 1)]
    sheet.say(
        sheet.scenario.setting,
        f"The table shows each user's top {k}, from rank 1, and the number R of items that are "
        "relevant to that user in the whole catalogue.",
        f"Normalise average precision (AP) by min(R, {k}).",
    )
    sheet.table(
        ["Rank", *map(str, ranks), "R"],
        *(
            [name, *("hit" if hit else "miss" for hit in row), count]
            for name, row, count in zip(names, hits, relevant, strict=True)
        ),
    )

    sheet.vector("ap", f"AP@{k} of each user, in order", ap)
    sheet.mistake(
        "divided-by-hits",
        totals / np.maximum(found, 1),
        "You divided by the number of hits, which forgives missed items. Divide by min(R, k).",
    )
    sheet.mistake(
        "every-rank",
        precisions.mean(axis=1),
        "You averaged the precision at every rank. Add it only at the hits.",
    )
    sheet.mistake(
        "divided-by-relevant",
        totals / relevant,
        "You divided by R, but only k items fit in the list. Divide by min(R, k).",
        when=relevant.max() > k,
    )

    sheet.number("map", f"Mean average precision, MAP@{k}", ap.mean(), follow=lambda ap: ap.mean())
    sheet.mistake("summed", ap.sum(), "That is the sum over the users. Divide by their number.")

    sheet.step("Add the precision at each hit, and divide by min(R, k). Then average over users.")
    for name, row, divisor, value in zip(names, hits, divisors, ap, strict=True):
        at = ranks[row == 1]
        terms = sum_of("{}/{}", range(1, len(at) + 1), at)
        sheet.step(name, fill("({})/{}", terms, divisor), value)
    sheet.step("MAP", mean_of("{}", ap), ap.mean())
