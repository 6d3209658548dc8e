"""Derivatives that a line leaves to be worked out, such as the dp/dz of the chain rule."""

import re
from collections.abc import Collection

from quizzer.answers.parsing import parse
from quizzer.answers.spelling import bracket_depths
from quizzer.answers.tree import Binary, Call, Name, Node, Number, Unary, UnreadableError
from quizzer.derivations.notation.trees import children, map_children, substitute, symbols_in, walk

_PREFIX = "d/d"  # a derivative is stored as a call, such as d/dz(p)
_DERIVATIVE = re.compile(r"(?<![^\W\d])(?!delta)[d∂](\w*) ?/ ?(?!delta)[d∂](\w+)")
_POWER = re.compile(r"(?: ?\^ ?(?:\w+|\(\w+\)))?")
_MOST_NODES = 80  # keeps a derivative's tree within Python's stack
_ZERO, _ONE = Number("0"), Number("1")
# The derivative of each function at u.
_RULES = {
    "exp": "exp(u)",
    "ln": "1/u",
    "log": "1/u",
    "sqrt": "1/(2*sqrt(u))",
    "sigmoid": "sigmoid(u)*sigmoid(-u)",
}


def parse_with_derivatives(text: str, symbols: Collection[str]) -> Node:
    """Works like `parse`, but also reads derivatives such as dp/dz and d/dz(p²)."""
    found: dict[str, Node] = {}
    while match := _DERIVATIVE.search(text):
        rest = text[match.end() :]
        operand, rest = (match[1], rest) if match[1] else _split_operand(rest.lstrip())
        variable = parse(match[2], symbols)
        if not isinstance(variable, Name) or variable.name not in symbols:
            raise UnreadableError("A derivative is taken by one symbol. Put it after the d.")
        stand_in = chr(ord("\ue000") + len(found))  # a private character, which nobody types
        found[stand_in] = Call(_PREFIX + variable.name, (_differentiable(parse(operand, symbols)),))
        text = f"{text[: match.start()]}({stand_in}){rest}"
    try:
        return substitute(parse(text, [*symbols, *found]), found)
    except UnreadableError as error:
        if found:  # the parser's own words would quote a stand-in
            raise UnreadableError("That could not be read. Work the derivative out.") from error
        raise


def derivative_variables(*nodes: Node) -> set[str]:
    """Returns the variables of the derivatives that are still to be worked out."""
    calls = (node.function for node in walk(*nodes) if isinstance(node, Call))
    return {name.removeprefix(_PREFIX) for name in calls if name.startswith(_PREFIX)}


def worked_out(node: Node) -> Node:
    if isinstance(node, Call) and node.function.startswith(_PREFIX):
        return _differentiate(node.arguments[0], node.function.removeprefix(_PREFIX))
    return map_children(node, worked_out)


def _split_operand(text: str) -> tuple[str, str]:
    """Splits off the bracket that d/dz applies to, with its power, from the text after it."""
    depths = bracket_depths(text)
    if text.startswith("(") and 0 in depths and (power := _POWER.match(text, depths.index(0) + 1)):
        rest = text[power.end() :]
        if rest.lstrip()[:1] in {"", "+", "-", ")"}:
            return text[: power.end()], rest
    raise UnreadableError("It is ambiguous what is differentiated. Put it all in one bracket.")


def _differentiable(node: Node) -> Node:
    pieces = list(walk(node))
    calls = [piece for piece in pieces if isinstance(piece, Call)]
    if len(pieces) > _MOST_NODES:
        raise UnreadableError(
            f"That derivative has over {_MOST_NODES} numbers, symbols and operations. Work it out."
        )
    if any(call.function not in _RULES or len(call.arguments) > 1 for call in calls):
        raise UnreadableError("That derivative cannot be checked as it stands. Work it out.")
    return node


def _differentiate(node: Node, variable: str) -> Node:
    if variable not in symbols_in(node):
        return _ZERO
    parts = children(node)
    derivatives = [_differentiate(part, variable) for part in parts]
    match node:
        case Unary(sign, _):
            return Unary(sign, derivatives[0])
        case Call(function, _):
            rule = f"({_RULES[function]})*a"
        case Binary("^", _, exponent):
            varies = variable in symbols_in(exponent)
            rule = "u^v*(b*ln(u) + v*a/u)" if varies else "v*u^(v - 1)*a"
        case Binary(sign, _, _):
            rule = {"*": "a*v + u*b", "/": "(a - u*b/v)/v"}.get(sign, f"a {sign} b")
        case _:
            return _ONE
    # In a rule, u and v are the parts, and a and b are their derivatives.
    named = dict(zip("uv", parts, strict=False)) | dict(zip("ab", derivatives, strict=False))
    return substitute(parse(rule, named), named)
