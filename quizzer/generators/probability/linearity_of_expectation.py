from math import comb
from typing import Annotated

from quizzer.generators.kit import Dice, Givens, Numbers, OneOf, Sheet, ToldAs, Twist, fill, times

Several = Annotated[int, Numbers(whole=True, least=2, most=1_000_000)]


def draw(rng: Dice) -> Givens:
    if rng.chance(0.45):
        slots = rng.choice((4, 5, 8, 10, 12, 16, 20, 25, 40, 50, 100))
        return {"n": rng.randint(5, 30), "slots": slots, "count": "pairs"}
    slots = rng.randint(3, 12)
    n = rng.randint(2, 5 if slots <= 6 else 4)
    return {"n": n, "slots": slots, "count": rng.choice(("occupied", "empty"))}


def solve(
    sheet: Sheet,
    n: Several,
    slots: Several,
    count: Annotated[str, OneOf("occupied", "empty", "pairs")],
) -> None:
    item, slot = sheet.scenario.item, sheet.scenario.slot
    sheet.say(
        f"Each of {n} {item}s is assigned to one of {slots} {slot}s, independently.",
        f"Every {slot} is equally likely.",
    )
    if count == "pairs":
        _count_pairs(sheet, n, slots)
    else:
        _count_slots(sheet, n, slots, count)


def _count_pairs(sheet: Sheet, n: int, slots: int) -> None:
    item, slot = sheet.scenario.item, sheet.scenario.slot
    pairs = comb(n, 2)
    sheet.say(f"Pairs are unordered, so three {item}s with the same {slot} make three pairs.")

    sheet.number("chance", f"P(two particular {item}s share a {slot})", 1 / slots)
    sheet.mistake(
        "named-slot",
        1 / slots**2,
        f"That is for one particular {slot}, but they may share any {slot}.",
    )

    sheet.number(
        "expected",
        f"Expected number of pairs that share a {slot}",
        pairs / slots,
        follow=lambda chance: pairs * chance,
    )
    sheet.mistake(
        "ordered-pairs",
        2 * pairs / slots,
        "That counts each pair twice. There are n(n − 1)/2 pairs.",
    )
    sheet.mistake("items", n / slots, f"Add the probability once per pair, not once per {item}.")

    sheet.step("Give each pair an indicator. Expectations add, even for overlapping pairs.")
    sheet.step("P(the second matches the first)", f"1/{slots}", 1 / slots)
    sheet.step("Number of pairs", f"{n}*{n - 1}/2", pairs)
    sheet.step("Expected number", f"{pairs}/{slots}", pairs / slots)


def _count_slots(sheet: Sheet, n: int, slots: int, state: str) -> None:
    item, slot = sheet.scenario.item, sheet.scenario.slot
    empty = (1 - 1 / slots) ** n
    chance, opposite = (empty, "occupied") if state == "empty" else (1 - empty, "empty")
    sheet.say(f"A {slot} is empty if it gets no {item}, and is otherwise occupied.")

    sheet.number("chance", f"P(one particular {slot} is {state})", chance)
    sheet.mistake("opposite", 1 - chance, f"That is the probability that it is {opposite}.")
    sheet.mistake(
        "no-sharing",
        1 - n / slots if state == "empty" else n / slots,
        f"That assumes that no two {item}s share a {slot}.",
        when=n < slots,
    )

    sheet.number(
        "expected",
        f"Expected number of {state} {slot}s",
        slots * chance,
        follow=lambda chance: slots * chance,
    )
    sheet.mistake("opposite", slots * (1 - chance), f"That counts the {opposite} {slot}s.")
    sheet.mistake(
        "items",
        n * chance,
        f"Add the probability once per {slot}, not once per {item}.",
        when=n != slots,
    )

    sheet.step(f"Give each {slot} an indicator. Expectations add, despite the dependence.")
    sheet.step(f"P(every {item} misses this {slot})", f"(1 - 1/{slots})**{n}", empty)
    if state == "occupied":
        sheet.step("P(occupied)", fill("1 - {}", empty), chance)
    sheet.step("Expected number", fill("{}*{}", slots, chance), slots * chance)


TOLD_AS: ToldAs = {"count": lambda count: f"number of {count}"}
TWIST = Twist(
    "there are twice as many places to go", given="slots", change=times(2), part="expected"
)
