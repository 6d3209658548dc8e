from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    NonNegative,
    Numbers,
    OpenProbability,
    Sheet,
    Twist,
    counted,
    figure,
    fill,
    plus,
    sum_of,
)
from quizzer.generators.kit.layers import bars

TWIST = Twist("one more token is drafted", given="drafted", change=plus(1), part="tokens")

Drafted = Annotated[int, Numbers(whole=True, least=1, most=15)]


def draw(rng: Dice) -> Givens:
    return {
        "drafted": rng.randint(2, 5),
        "acceptance": rng.decimal(0.3, 0.9),
        "draft_cost": rng.choice((0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.2)),
    }


def solve(
    sheet: Sheet, drafted: Drafted, acceptance: OpenProbability, draft_cost: NonNegative = 0.1
) -> None:
    survives = acceptance ** np.arange(1, drafted + 1)
    tokens, duration = 1 + survives.sum(), 1 + drafted * draft_cost
    sheet.say(
        sheet.scenario.setting,
        f"In each round, a small model drafts {counted(drafted, 'token')}, "
        "and the large model checks the draft in one pass.",
        f"Each token is accepted independently with probability {figure(acceptance, 7)}.",
        "The first rejected token and all later ones are discarded.",
        "The large model then always adds one token of its own.",
    )
    sheet.say(
        f"Drafting one token takes {figure(draft_cost, 7)} times as long as a large pass.",
        "Ordinary decoding takes one large pass per token.",
    )

    sheet.number("tokens", "Expected tokens produced per round", tokens)
    sheet.mistake(
        "keeps-later-drafts",
        acceptance * drafted + 1,
        "A drafted token counts only if all before it were accepted, so the i-th has chance αⁱ.",
    )
    sheet.mistake(
        "no-extra-token",
        tokens - 1,
        "That counts the accepted drafts. Add the large model's token.",
    )

    sheet.number(
        "speed_up",
        "Speed as a multiple of ordinary decoding",
        tokens / duration,
        follow=lambda tokens: tokens / duration,
    )
    sheet.mistake(
        "one-draft-step",
        tokens / (1 + draft_cost),
        "That pays for one drafted token. The small model takes a step for each of them.",
    )

    sheet.step("With acceptance probability α, the i-th drafted token survives with chance αⁱ.")
    powers = sum_of("{}**{}", [acceptance] * drafted, range(1, drafted + 1))
    sheet.step("Tokens", f"1 + {powers}", tokens)
    sheet.step("Time per round, in large passes", fill("1 + {}*{}", drafted, draft_cost), duration)
    sheet.step("Speed", fill("{}/{}", tokens, duration), tokens / duration)
    names = [f"token {place + 1}" for place in range(drafted)]
    sheet.picture(bars, "Probability that a drafted token is kept", names, survives)
