"""Ways to take an expression apart and rebuild it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from quizzer.answers.functions import CONSTANTS
from quizzer.answers.tree import Binary, Call, Name, Node, Unary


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


def symbols_in(*nodes: Node) -> Counter[str]:
    names = (node.name for node in walk(*nodes) if isinstance(node, Name))
    return Counter(name for name in names if name not in CONSTANTS)


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    if isinstance(node, Name):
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
        case Binary("*" | "/", left, right):
            return factors(left) + factors(right)
        case Unary("-", operand):
            return factors(operand)
    return [node]
