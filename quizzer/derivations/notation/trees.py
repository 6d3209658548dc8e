"""Questions about the shape of an expression."""

from collections import Counter
from collections.abc import Iterator, Mapping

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


def walk(*nodes: Node) -> Iterator[Node]:
    waiting = list(nodes)
    while waiting:
        yield (node := waiting.pop())
        waiting += children(node)


def symbols_in(*nodes: Node) -> Counter[str]:
    names = (node.name for node in walk(*nodes) if isinstance(node, Name))
    return Counter(name for name in names if name not in CONSTANTS)


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    match node:
        case Name(name):
            return values.get(name, node)
        case Call(function, arguments):
            return Call(function, tuple(substitute(each, values) for each in arguments))
        case Unary(sign, operand):
            return Unary(sign, substitute(operand, values))
        case Binary(sign, left, right):
            return Binary(sign, substitute(left, values), substitute(right, values))
    return node


def terms(node: Node) -> list[Node]:
    """What is added or subtracted, without the signs."""
    match node:
        case Binary("+" | "-", left, right):
            return terms(left) + terms(right)
        case Unary("-", operand):
            return terms(operand)
    return [node]


def factors(node: Node) -> list[Node]:
    """What is multiplied or divided, without the signs."""
    match node:
        case Binary("*" | "/", left, right):
            return factors(left) + factors(right)
        case Unary("-", operand):
            return factors(operand)
    return [node]
