from math import comb, perm
from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    OpenProbability,
    PositiveCount,
    Sheet,
    Twist,
    figure,
    fill,
    plus,
    product_of,
    require,
)

MOST_ITEMS = 30


def draw(rng: Dice) -> Givens:
    if rng.chance(0.5):
        return {"n": rng.randint(3, 4), "slots": rng.randint(5, 30)}
    n = rng.randint(2, 5)
    return {"n": n, "p": rng.decimal(0.1, 0.6) if n > 3 else rng.decimal(0.01, 0.4, 0.01)}


def solve(
    sheet: Sheet,
    n: Annotated[int, Numbers(whole=True, least=2, most=1000)],
    p: OpenProbability | None = None,
    slots: PositiveCount | None = None,
) -> None:
    require((p is None) != (slots is None), "Give either p or slots, but not both.")
    if p is not None:
        _any_success(sheet, n, p)
    elif slots is not None:
        _any_collision(sheet, n, slots)


def _any_success(sheet: Sheet, n: int, p: float) -> None:
    none = (1 - p) ** n
    trial, event = sheet.scenario.trial, sheet.scenario.event
    sheet.say(
        f"Each {trial} {event} with probability {figure(p, 7)}, independently of the others.",
        f"There are {n} {trial}s.",
    )
    sheet.number("chance", f"P(at least one {trial} {event})", 1 - none)
    sheet.mistake(
        "added",
        n * p,
        "That is the expected count. The events overlap, so their probabilities do not add.",
        when=n * p < 1,
    )
    sheet.mistake("complement", none, "That is the probability of none. Subtract it from 1.")
    sheet.mistake("not-all", 1 - p**n, "That is 1 − P(all). The opposite of at least one is none.")

    sheet.step("Use the complement: P(at least one) = 1 − P(none).")
    sheet.step("P(none)", fill("(1 - {})**{}", p, n), none)
    sheet.step("P(at least one)", fill("1 - {}", none), 1 - none)


def _any_collision(sheet: Sheet, n: int, slots: int) -> None:
    require(n <= min(slots, MOST_ITEMS), f"n must be at most slots, and at most {MOST_ITEMS}.")
    none = perm(slots, n) / slots**n
    item, slot = sheet.scenario.item, sheet.scenario.slot
    sheet.say(
        f"Each of {n} {item}s is assigned to one of {slots} {slot}s, independently.",
        f"Every {slot} is equally likely.",
    )
    sheet.number("chance", f"P(at least two {item}s share a {slot})", 1 - none)
    sheet.mistake(
        "added",
        comb(n, 2) / slots,
        "That is the expected number of pairs that share. The events overlap, so it is too large.",
        when=comb(n, 2) < slots,
    )
    sheet.mistake(
        "complement", none, "That is the probability that all differ. Subtract it from 1."
    )
    sheet.mistake(
        "one-item",
        1 - (1 - 1 / slots) ** (n - 1),
        f"That counts matches with one particular {item}, but any pair may match.",
    )

    sheet.step(f"Use the complement, in which each {item} avoids the {slot}s already taken.")
    free = range(slots - 1, slots - n, -1)
    sheet.step("P(all differ)", product_of(f"({{}}/{slots})", free), none)
    sheet.step("P(at least two share)", fill("1 - {}", none), 1 - none)


TWIST = Twist("one more trial or item is added", given="n", change=plus(1), part="chance")
