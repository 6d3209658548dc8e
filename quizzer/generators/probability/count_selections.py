import math
from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    OneOf,
    Sheet,
    ToldAs,
    Twist,
    fill,
    first_entry,
    plus,
    require,
    same_length,
)
from quizzer.maths import Array

RULES = {
    "combinations": "Order does not matter, and nothing can be picked twice.",
    "permutations": "Order matters within each pool, and nothing can be picked twice.",
    "repeats": "Order matters within each pool, and an item can be picked again.",
}
METHODS = {
    "combinations": "There are C(n, k) = n!/(k!(n − k)!) unordered choices of k items from n.",
    "permutations": "The first pick has n options, and each later pick has one fewer.",
    "repeats": "Each of the k picks has all n options, which gives nᵏ sequences.",
}


def draw(rng: Dice) -> Givens:
    return {
        "sizes": [rng.randint(5, 9), rng.randint(3, 6)],
        "picks": [rng.randint(2, 3), 2],
        "rule": rng.choice(list(RULES)),
    }


def solve(
    sheet: Sheet,
    sizes: Annotated[Array, Numbers(1, whole=True, least=1, most=30)],
    picks: Annotated[Array, Numbers(1, whole=True, least=1, most=5)],
    rule: Annotated[str, OneOf(*RULES)],
) -> None:
    same_length(sizes=sizes, picks=picks)
    require(len(sizes) == 2, "There must be two pools. Give two sizes and two picks.")
    require(
        rule == "repeats" or all(picks <= sizes),
        "A pool is too small to pick from without repeats. Give fewer picks.",
    )
    names = sheet.scenario.pools
    (n, k), (other_n, other_k) = ((int(n), int(k)) for n, k in zip(sizes, picks, strict=True))
    first, second = _ways(n, k, rule), _ways(other_n, other_k, rule)

    sheet.say(sheet.scenario.setting, "All the items are distinct.", RULES[rule])
    sheet.table(["Pool", "Available", "To pick"], *zip(names, sizes, picks, strict=True))

    sheet.integer("first", f"Ways to pick the {names[0]}", first)
    sheet.large()
    sheet.mistake(
        "counted-orders",
        math.perm(n, k),
        "That counts every order of the same items. Divide it by k!.",
        when=rule == "combinations",
    )
    sheet.mistake(
        "ignored-order",
        math.comb(n, k),
        "That counts unordered sets, but here each order is a different outcome.",
        when=rule != "combinations",
    )
    sheet.mistake(
        "allowed-repeats",
        n**k,
        "That counts sequences with repeats, but each pick leaves one option fewer.",
        when=rule != "repeats",
    )
    sheet.mistake(
        "barred-repeats",
        math.perm(n, k),
        "Repeats are allowed, so every pick has all of the options.",
        when=rule == "repeats",
    )

    sheet.integer(
        "total",
        "Ways to make the whole selection",
        first * second,
        follow=lambda first: first * second,
    )
    sheet.large()
    sheet.mistake(
        "added-pools",
        first + second,
        "Any choice from one pool goes with any choice from the other, so multiply.",
    )

    sheet.step(METHODS[rule])
    sheet.step(f"Ways to pick the {names[0]}", _working(n, k, rule), first)
    sheet.step(f"Ways to pick the {names[1]}", _working(other_n, other_k, rule), second)
    sheet.step("Whole selection", fill("{}*{}", first, second), first * second)


def _ways(n: int, k: int, rule: str) -> int:
    if rule == "repeats":
        return int(n**k)
    return math.comb(n, k) if rule == "combinations" else math.perm(n, k)


def _working(n: int, k: int, rule: str) -> str:
    if rule == "repeats":
        return f"{n}**{k}"
    falling = "*".join(str(n - taken) for taken in range(k))
    return f"{falling}/{math.factorial(k)}" if rule == "combinations" else falling


TOLD_AS: ToldAs = {
    "rule": lambda rule: [
        "does not matter" if rule == "combinations" else "matters",
        "picked again" if rule == "repeats" else "nothing can be picked twice",
    ]
}
TWIST = Twist(
    "the first pool has one more item", given="sizes", change=first_entry(plus(1)), part="total"
)
