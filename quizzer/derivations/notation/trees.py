"""The trees of a derivation, and ways to take them apart and rebuild them.

They use the answer box's nodes, with more operators and these further calls:

    entry(base, *indices)          array(body, *indices), which undoes entry
    sum(body, *ranges)             product(body, *ranges)
    range(index, *limits)          derivative(operand, variable)
    indicator(comparison)          transpose(x), prime(x), limit(x)
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

from quizzer.answers.functions import CONSTANTS
from quizzer.answers.tree import Binary, Call, Name, Node, Number, Unary

ADJACENT = " "  # the operator between two factors that are written side by side
PRODUCTS = (ADJACENT, "*", "·", "@", "⊙")
ZERO, ONE, TWO = Number("0"), Number("1"), Number("2")


@dataclass(frozen=True)
class Index(Name):
    """A letter that counts entries, such as the i of xᵢ. A colon stands for all of them."""


def call(function: str, *arguments: Node) -> Call:
    return Call(function, arguments)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Call(_, arguments):
            return arguments
        case Unary(_, operand):
            return (operand,)
        case Binary(_, left, right):
            return left, right
    return ()


def map_children(node: Node, change: Callable[[Node], Node]) -> Node:
    match node:
        case Call(function, arguments):
            return Call(function, tuple(map(change, arguments)))
        case Unary(sign, operand):
            return Unary(sign, change(operand))
        case Binary(sign, left, right):
            return Binary(sign, change(left), change(right))
    return node


def walk(*nodes: Node) -> Iterator[Node]:
    waiting = list(nodes)
    while waiting:
        yield (node := waiting.pop())
        waiting += children(node)


def distinct(*nodes: Node) -> Iterator[Node]:
    """Walks like `walk`, but visits a shared subtree only once."""
    waiting, seen = list(nodes), set()
    while waiting:
        if id(node := waiting.pop()) not in seen:
            seen.add(id(node))
            yield node
            waiting += children(node)


def symbols_in(*nodes: Node) -> Counter[str]:
    """Counts each symbol's appearances."""
    return Counter(
        node.name for node in walk(*nodes) if _is_symbol(node) and isinstance(node, Name)
    )


def names_in(*nodes: Node) -> set[str]:
    return {node.name for node in distinct(*nodes) if _is_symbol(node) and isinstance(node, Name)}


def calls_in(*nodes: Node) -> set[str]:
    return {node.function for node in distinct(*nodes) if isinstance(node, Call)}


def free_indices(*nodes: Node) -> list[str]:
    """Lists, in alphabetical order, the indices that no sum inside the expressions runs over."""
    return sorted({letter for node in nodes for letter in _free(node)})


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    if type(node) is Name:
        return values.get(node.name, node)
    return map_children(node, lambda child: substitute(child, values))


def terms(node: Node) -> list[Node]:
    """Returns the expressions that are added or subtracted, without their signs."""
    match node:
        case Binary("+" | "-", left, right):
            return terms(left) + terms(right)
        case Unary("-", operand):
            return terms(operand)
    return [node]


def factors(node: Node) -> list[Node]:
    """Returns the expressions that are multiplied or divided, without their signs."""
    match node:
        case Binary(sign, left, right) if sign in (*PRODUCTS, "/"):
            return factors(left) + factors(right)
        case Unary("-", operand):
            return factors(operand)
    return [node]


def _is_symbol(node: Node) -> bool:
    return type(node) is Name and node.name not in CONSTANTS


def _free(node: Node) -> set[str]:
    match node:
        case Index(letter):
            return {letter} - {":"}
        case Call("sum" | "product" | "array", (body, *binders)):
            return _free(body) - {letter for binder in binders for letter in _free(binder)}
    return {letter for child in children(node) for letter in _free(child)}


def negated(node: Node, signs: str) -> Node:
    return Unary("-", node) if signs.count("-") % 2 else node


def side_by_side(run: Sequence[Node]) -> Node:
    return reduce(lambda left, right: Binary(ADJACENT, left, right), run)
