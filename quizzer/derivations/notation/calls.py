"""Parses a function and its arguments, which may have no brackets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from quizzer.answers.functions import FUNCTIONS
from quizzer.answers.tree import Binary, Call, Name, Node, Unary, UnreadableError
from quizzer.derivations.notation import sums
from quizzer.derivations.notation.tokens import CLOSING, OPENING
from quizzer.derivations.notation.trees import (
    ONE,
    call,
    negated,
    side_by_side,
)

if TYPE_CHECKING:
    from quizzer.derivations.notation.parser import Parser

_TWO_ARGUMENTS = ("outer", "dot", "solve", "Cov")
_LOGS = ("ln", "log")


def read_call(parser: Parser) -> Node:
    name = parser.take().text
    if name in ("sum", "product"):
        is_call = parser.next.is_sign("(") and not parser.next.is_spaced
        if not (is_call and parser.pick("call", [True, False])):
            return sums.read_big_operator(parser, name)
    written = parser.subscript()
    if name == "delta":
        indices = parser.entry(ONE, written) if written else call("", ONE, *read_arguments(parser))
        assert isinstance(indices, Call)
        return apply(parser, name, list(indices.arguments[1:]))
    if written is not None and name in _LOGS and written != "e":
        return call("log", _operand(parser), parser.parse(written))
    is_derivative = parser.accept("'")
    power = parser.exponent() if parser.accept("^") else None
    if power == Unary("-", ONE) and name == "sigmoid":
        name, power = "logit", None
    node = apply(parser, name, _arguments_of(parser, name))
    node = call("slope", node) if is_derivative else node
    return Binary("^", node, power) if power else node


def _arguments_of(parser: Parser, name: str) -> list[Node]:
    if name == "limit":
        return [parser.term()]
    if not parser.next.is_sign("([{"):
        return [_operand(parser, takes_quotient=name in _LOGS)]
    arguments = read_arguments(parser)
    if name in _LOGS and parser.next.is_sign("^") and not arguments[1:]:
        is_numeral = parser.peek(1).kind == "number" or _is_numeral_in_braces(parser)
        if parser.pick("power", [not is_numeral, is_numeral]):  # as in ln(1 − p)^y
            parser.take()
            return [Binary("^", arguments[0], parser.exponent())]
    return arguments


def _is_numeral_in_braces(parser: Parser) -> bool:
    return parser.peek(2).kind == "number" and parser.peek(3).is_sign(CLOSING)


def read_arguments(parser: Parser, separators: str = ",;") -> list[Node]:
    parser.expect("([{")
    outer_bars, parser.open_bars = parser.open_bars, separators
    arguments: list[Node] = []
    while not parser.next.is_sign(CLOSING) and (not arguments or parser.accept(separators)):
        if parser.next.text == "axis" and parser.peek(1).is_sign("="):
            parser.at += 2
        arguments.append(parser.expression())
    if parser.next.kind == "word":
        raise parser.complaint()
    parser.expect(CLOSING)
    parser.open_bars = outer_bars
    return arguments


def _operand(parser: Parser, *, takes_quotient: bool = False) -> Node:
    """Reads an argument that has no brackets, and so may end after any of its factors."""
    signs, factors = parser.signs(), [parser.factor()]
    while parser.starts_factor() and not parser.next.is_operator:
        goes_on = not parser.next.is_spaced and not parser.next.is_sign(OPENING)
        if not parser.pick("operand", [goes_on, not goes_on]):
            break
        factors.append(parser.factor())
    node = side_by_side(factors)
    is_tight = parser.next.is_sign("/") and not parser.next.is_spaced
    may_divide = takes_quotient and is_tight and not parser.peek(1).is_differential
    if may_divide and parser.pick("quotient", [False, True]):
        parser.take()
        node = Binary("/", node, parser.factor())
    return negated(node, signs)


def apply(parser: Parser, name: str, arguments: list[Node]) -> Node:
    if name in ("sum", "product") and len(arguments) == 1:
        return sums.over(parser, name, arguments[0], [])
    if name == "eye":
        return Name("I")
    if name in ("sum", "mean") and len(arguments) == 2:
        return call(f"{name} along", *arguments)
    most = {"norm": 2, "log": 2, "max": 8, "min": 8}.get(name, 1)
    fewest = FUNCTIONS[name].fewest if name in FUNCTIONS else 1
    if name in (*_TWO_ARGUMENTS, "delta", "binomial"):
        fewest = most = 2
    if not fewest <= len(arguments) <= most:
        raise UnreadableError(f"{name} cannot take {len(arguments)} values. Give it {fewest}.")
    return Call(name, tuple(arguments))
