from typing import Annotated, NamedTuple

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    OneOf,
    Sheet,
    ToldAs,
    Twist,
    figure,
    fill,
    plus,
)

Operation = Annotated[str, OneOf("add", "multiply")]

TOLD_AS: ToldAs = {
    "first": lambda first: "u = a + b" if first == "add" else "u = a·b",
    "second": lambda second: "v = a + c" if second == "add" else "v = a·c",
}
TWIST = Twist("a is larger by 1", given="a", change=plus(1), part="da")


class Node(NamedTuple):
    """The result of combining a with another input."""

    sign: str
    working: str
    value: float
    slope: float  # with respect to a


def _node(operation: str, a: float, other: float) -> Node:
    if operation == "add":
        return Node(" + ", fill("{} + {}", a, other), a + other, 1)
    return Node("·", fill("{}*{}", a, other), a * other, other)


def draw(rng: Dice) -> Givens:
    a, b, c = rng.integers(3, -4, 5, distinct=True, without=[0, 1])
    first, second = (rng.choice(["add", "multiply"]) for _ in range(2))
    return {"a": a, "b": b, "c": c, "first": first, "second": second}


def solve(
    sheet: Sheet, a: Number, b: Number, c: Number, first: Operation, second: Operation
) -> None:
    u, v = _node(first, a, b), _node(second, a, c)
    through_u, through_v = v.value * u.slope, u.value * v.slope
    total = through_u + through_v
    sheet.avoid(first == second == "multiply")  # The two paths would be equal.
    sheet.say(
        sheet.scenario.setting,
        f"It computes u = a{u.sign}b, then v = a{v.sign}c, and finally f = u·v.",
    )
    sheet.say(f"The inputs are a = {figure(a, 7)}, b = {figure(b, 7)} and c = {figure(c, 7)}.")

    sheet.number("du", "∂f/∂u", v.value)
    sheet.mistake(
        "own-value", u.value, "That is u. A product's slope for one factor is the other factor."
    )

    sheet.number("da", "∂f/∂a", total, follow=lambda du: du * u.slope + through_v)
    sheet.mistake("only-u", through_u, "That is the path through u. Add the path through v.")
    sheet.mistake("only-v", through_v, "That is the path through v. Add the path through u.")
    sheet.mistake(
        "paths-multiplied",
        through_u * through_v,
        "You multiplied the two paths. Slopes multiply along a path, and the paths add.",
    )

    sheet.step("Multiply the slopes along each path from a to f, then add the paths.")
    sheet.step("∂f/∂u = v", v.working, v.value)
    sheet.step("∂f/∂v = u", u.working, u.value)
    sheet.step("Through u, ∂f/∂u·∂u/∂a", fill("{}*{}", v.value, u.slope), through_u)
    sheet.step("Through v, ∂f/∂v·∂v/∂a", fill("{}*{}", u.value, v.slope), through_v)
    sheet.step("∂f/∂a", fill("{} + {}", through_u, through_v), total)
