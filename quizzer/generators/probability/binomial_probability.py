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
    Twist,
    added,
    figure,
    fill,
    plus,
    require,
    sum_of,
)
from quizzer.generators.probability.counts import binomial_chance, count_bars


def draw(rng: Dice) -> Givens:
    n, event = rng.randint(3, 6), rng.choice(("exactly", "exactly", "at least", "at most"))
    # A tail has two terms, which keeps it short enough for paper.
    k = {"exactly": rng.randint(1, n - 1), "at least": n - 1, "at most": 1}[event]
    p = rng.choice((0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9))
    return {"n": n, "p": p, "k": k, "event": event}


def solve(
    sheet: Sheet,
    n: Annotated[int, Numbers(whole=True, least=1, most=20)],
    p: OpenProbability,
    k: Count,
    event: Annotated[str, OneOf("exactly", "at least", "at most")] = "exactly",
) -> None:
    require(k <= n, "There cannot be more successes than trials. Give a k of at most n.")
    sheet.keep_tiny_values()
    chances = np.array([binomial_chance(n, p, count) for count in range(n + 1)])
    wanted = {"exactly": range(k, k + 1), "at least": range(k, n + 1), "at most": range(k + 1)}[
        event
    ]
    sheet.avoid(chances[k] < 0.001)

    trial, outcome = sheet.scenario.trial, sheet.scenario.event
    sheet.say(
        f"Each {trial} {outcome} with probability p = {figure(p, 7)}, independently of the others.",
        f"X counts how often this happens in n = {n} {trial}s.",
    )

    sheet.number("exact", f"P(X is exactly {k})", chances[k])
    sheet.mistake(
        "no-coefficient",
        chances[k] / comb(n, k),
        "That is the probability of one sequence. Multiply by the C(n, k) possible sequences.",
    )
    sheet.mistake(
        "no-failures",
        comb(n, k) * p**k,
        "The other trials must all go the other way, so multiply by (1 − p)ⁿ⁻ᵏ.",
        when=comb(n, k) * p**k < 1,
    )
    sheet.mistake(
        "swapped",
        chances[n - k],
        "The powers are swapped: p has the power k, and 1 − p has the power n − k.",
        when=p != 0.5 and 2 * k != n,
    )

    sheet.step("Each of the C(n, k) sequences has probability pᵏ(1 − p)ⁿ⁻ᵏ.")
    term = fill("binomial({}, {})*{}**{}*{}**{}", n, "{}", p, "{}", 1 - p, "{}")
    sheet.step(f"P(X = {k})", fill(term, k, k, n - k), chances[k])
    sheet.picture(count_bars, chances, wanted)
    if event == "exactly":
        return

    further = [count for count in wanted if count != k]
    beyond = chances[further].sum()
    sheet.number(
        "tail", f"P(X is {event} {k})", chances[k] + beyond, follow=lambda exact: exact + beyond
    )
    sheet.mistake("left-out-k", beyond, f'"{event.capitalize()} {k}" includes {k} itself.')
    sheet.mistake(
        "other-tail", 1 - chances[k] - beyond, "That is the probability of all the other counts."
    )

    working = sum_of(term, further, further, [n - count for count in further])
    sheet.step(f"P(X {'>' if event == 'at least' else '<'} {k})", working, beyond)
    sheet.step(f"P(X is {event} {k})", added([chances[k], beyond]), chances[k] + beyond)


TOLD_AS: ToldAs = {"event": lambda event: f"X is {event}"}
TWIST = Twist("there is one more trial", given="n", change=plus(1), part="exact")
