from math import gcd
from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    OneOf,
    PositiveCount,
    Sheet,
    ToldAs,
    Twist,
    fill,
    require,
)

PATTERNS = ("HH", "HT", "TH", "TT")
FRACTIONS = [
    (heads, out_of)
    for out_of in (*range(2, 13), 15)
    for heads in range(1, out_of)
    if gcd(heads, out_of) == 1
]
OTHER_SIDE = {"H": "T", "T": "H"}


def draw(rng: Dice) -> Givens:
    heads, out_of = (1, 2) if rng.chance(0.08) else rng.choice(FRACTIONS)
    return {"heads": heads, "out_of": out_of, "pattern": rng.choice(PATTERNS)}


def solve(
    sheet: Sheet,
    heads: PositiveCount,
    out_of: PositiveCount,
    pattern: Annotated[str, OneOf(*PATTERNS)],
) -> None:
    require(heads < out_of, "Both sides must be possible. Give heads below out_of.")
    start, end = pattern[0], pattern[1]
    shares = {"H": heads, "T": out_of - heads}
    first, end_chance = out_of / shares[start], shares[end] / out_of

    def whole_wait(first: float) -> float:
        return (first + 1) / end_chance if start == end else first + 1 / end_chance

    sheet.say(
        sheet.scenario.setting,
        f"Each flip is independently heads (H) with probability {heads}/{out_of},",
        "and otherwise tails (T).",
        "Count every flip from the start, including the last one.",
    )

    sheet.number("first", f"Expected flips until the first {start}", first)
    sheet.mistake("failures-only", first - 1, "That counts only the failures. Add the last flip.")

    wait = whole_wait(first)
    sheet.number(
        "wait",
        f"Expected flips until {pattern} appears on consecutive flips",
        wait,
        follow=whole_wait,
    )
    sheet.mistake(
        "one-over-chance",
        first / end_chance,
        f"That is 1/P({pattern}), which is too small for a pattern that can overlap itself.",
        when=start == end,
    )
    sheet.mistake(
        "no-restart",
        2 * first,
        f"If {OTHER_SIDE[start]} follows the first {start}, you go back to the start.",
        when=start == end and first != 2,
    )
    sheet.mistake(
        "restarted",
        (first + 1) / end_chance,
        f"Another {start} does not send you back to the start, because it can begin the pattern.",
        when=start != end,
    )

    sheet.step("The mean wait for an outcome is one over its probability.")
    sheet.step(f"Wait for {start}", f"{out_of}/{shares[start]}", first)
    chance = f"({shares[end]}/{out_of})"
    if start == end:
        sheet.step(
            f"An attempt waits for {start} and flips once more. If that fails, you start again."
        )
        sheet.step(f"The mean number of attempts is 1/P({end}).")
        sheet.step(f"Wait for {pattern}", fill("({} + 1)/{}", first, chance), wait)
    else:
        sheet.step(f"After that, another {start} loses nothing, so you simply wait for {end}.")
        sheet.step(f"Wait for {pattern}", fill("{} + 1/{}", first, chance), wait)


TOLD_AS: ToldAs = {"pattern": lambda pattern: f"until {pattern}"}
TWIST = Twist(
    "the pattern ends with the other side",
    given="pattern",
    change=lambda pattern: pattern[0] + OTHER_SIDE[pattern[1]],
    part="wait",
)
