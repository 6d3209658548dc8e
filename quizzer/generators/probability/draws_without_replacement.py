from math import comb, perm
from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Flag,
    Givens,
    Numbers,
    Sheet,
    ToldAs,
    Twist,
    fill,
    plus,
    require,
    sum_of,
)
from quizzer.generators.probability.counts import binomial_chance, count_bars

Size = Annotated[int, Numbers(whole=True, least=1, most=100)]
Few = Annotated[int, Numbers(whole=True, least=1, most=8)]


def draw(rng: Dice) -> Givens:
    total, drawn, or_more = rng.randint(7, 12), rng.randint(2, 4), rng.chance(0.4)
    return {
        "total": total,
        "marked": rng.randint(drawn, total - 3),
        "drawn": drawn,
        "k": drawn - 1 if or_more else rng.randint(1, drawn - 1),
        "or_more": or_more,
    }


def solve(
    sheet: Sheet, total: Size, marked: Size, drawn: Few, k: Few, or_more: Flag = False
) -> None:
    require(max(marked, drawn) <= total, "marked and drawn cannot exceed total. Raise total.")
    require(k <= min(marked, drawn), "k cannot exceed marked or drawn. Give a smaller k.")
    others, samples = total - marked, comb(total, drawn)
    ways = np.array([comb(marked, j) * comb(others, drawn - j) for j in range(drawn + 1)])
    wanted = range(k, drawn + 1) if or_more else range(k, k + 1)
    favourable = ways[wanted].sum()
    sheet.avoid(ways[k] == 0)

    mark = sheet.scenario.mark
    sheet.say(
        f"Of {total} {sheet.scenario.items}, {marked} {'is' if marked == 1 else 'are'} {mark}.",
        f"You pick {drawn} uniformly at random, without replacement.",
        f"X is the number of your picks that are {mark}.",
    )

    sheet.integer("samples", "Number of possible samples, ignoring order", samples)
    sheet.large()
    sheet.mistake(
        "counted-orders",
        perm(total, drawn),
        "That counts each sample once per order. Divide by the number of orders.",
    )

    sheet.number(
        "chance",
        f"P(X is {'at least' if or_more else 'exactly'} {k})",
        favourable / samples,
        follow=lambda samples: favourable / samples,
    )
    sheet.mistake(
        "with-replacement",
        sum(binomial_chance(drawn, marked / total, j) for j in wanted),
        "That is the binomial probability, which assumes that each pick is put back.",
    )
    sheet.mistake(
        "one-order",
        ways[k] / samples / comb(drawn, k),
        "That is the probability of one order of the picks. Multiply by the number of orders.",
        when=not or_more,
    )
    sheet.mistake(
        "exactly",
        ways[k] / samples,
        f"That is P(X = {k}). Add the larger counts too.",
        when=or_more,
    )

    sheet.step("All samples are equally likely, so count the favourable ones and divide.")
    sheet.step("All samples", f"binomial({total}, {drawn})", samples)
    sheet.step(f"For each count, choose those that are {mark}, and then the rest.")
    term = f"binomial({marked}, {{}})*binomial({others}, {{}})"
    sheet.step("Favourable", sum_of(term, wanted, [drawn - j for j in wanted]), favourable)
    sheet.step("Probability", fill("{}/{}", favourable, samples), favourable / samples)
    sheet.picture(count_bars, ways / samples, wanted)


TOLD_AS: ToldAs = {"or_more": lambda or_more: "at least" if or_more else "exactly"}
TWIST = Twist(
    "there is one more item of the other kind", given="total", change=plus(1), part="chance"
)
