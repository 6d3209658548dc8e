from typing import Annotated

import numpy as np

from quizzer.generators.kit import Dice, Givens, Numbers, Sheet, fill, mean_of
from quizzer.generators.kit.layers import bars
from quizzer.maths import Array

HitRows = Annotated[Array, Numbers(2, among=(0, 1))]

_DEPTH = 5


def draw(rng: Dice) -> Givens:
    rows = [
        [0] * (rank - 1) + [1] + rng.choices((0, 0, 1), k=_DEPTH - rank)
        for rank in rng.integers(rng.randint(3, 4), 1, _DEPTH)
    ]
    if rng.chance(0.6):
        rows[0] = [0] * _DEPTH
    return {"hits": rng.shuffled(rows)}


def solve(sheet: Sheet, hits: HitRows) -> None:
    ranks = np.arange(1, hits.shape[1] + 1)
    answered = hits.any(axis=1)
    first = hits.argmax(axis=1) + 1
    reciprocals = np.where(answered, 1 / first, 0)
    names = [f"Query {number}" for number in range(1, len(hits) + 1)]
    sheet.say(sheet.scenario.setting, "In its results, 1 marks a relevant item.")
    sheet.table(["Rank", *ranks], *([name, *row] for name, row in zip(names, hits, strict=True)))
    sheet.say("A query with no relevant result scores 0.")

    sheet.vector("reciprocals", "Reciprocal rank of each query, in order", reciprocals)
    sheet.mistake(
        "every-hit",
        hits @ (1 / ranks),
        "That adds 1/rank for every hit. Only the first relevant result counts.",
        when=hits.sum(axis=1).max() > 1,
    )

    sheet.number(
        "mrr",
        "Mean reciprocal rank",
        reciprocals.mean(),
        follow=lambda reciprocals: np.mean(reciprocals),
    )
    sheet.mistake(
        "inverted-mean",
        1 / first.mean(),
        "That is 1 over the mean rank. Take each reciprocal first, and then average.",
        when=answered.all(),
    )
    sheet.mistake(
        "dropped-query",
        reciprocals.sum() / answered.sum(),
        "That leaves out a query with no relevant result. It scores 0 and still counts.",
        when=not answered.all(),
    )

    sheet.step("Each query scores 1 over the rank of its first relevant result.")
    for name, rank, reciprocal in zip(names, first, reciprocals, strict=True):
        if reciprocal > 0:
            sheet.step(name, fill("1/{}", rank), reciprocal)
        else:
            sheet.step(f"{name}, with no relevant result", "0", 0)
    sheet.step("Mean", mean_of("{}", reciprocals), reciprocals.mean())
    sheet.picture(bars, "Reciprocal rank", names, reciprocals, full=1)
