"""Parses dL/dw, ∂²L/∂w², ∇_w L and the dW of backpropagation."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from quizzer.answers.tree import Binary, Name, Node, UnreadableError
from quizzer.derivations.notation import names
from quizzer.derivations.notation.tokens import CLOSING, OPENING
from quizzer.derivations.notation.trees import (
    TWO,
    call,
    negated,
    side_by_side,
)

if TYPE_CHECKING:
    from quizzer.derivations.notation.parser import Parser


def read_derivative(parser: Parser) -> Node | None:
    if not _is_fraction_of_differentials(parser):
        return _short_gradient(parser)
    parser.take()
    is_second = bool(parser.accept("^")) and parser.exponent() == TWO
    operand = None if parser.next.is_sign("/") else parser.signed()
    parser.expect("/")
    parser.take()
    variables, is_row = [_variable(parser)], False
    if parser.next.is_sign("^") and parser.peek(1).text == "T":
        parser.at, is_row = parser.at + 2, not is_second
    elif parser.accept("^"):
        squared = Binary("^", variables[0], parser.exponent())
        variables = variables * 2 if is_second else [squared]
    if is_second and not variables[1:]:
        parser.take()
        variables.append(_variable(parser))
        if parser.next.is_sign("^") and parser.peek(1).text == "T":
            parser.at += 2
    node = reduce(lambda it, by: call("derivative", it, by), variables, operand or _target(parser))
    return call("transpose", node) if is_row else node


def _is_fraction_of_differentials(parser: Parser) -> bool:
    depth = 0
    for ahead in range(1, len(parser.tokens) - parser.at):
        token = parser.peek(ahead)
        depth += 1 if token.is_sign(OPENING) else -1 if token.is_sign(CLOSING) else 0
        if depth < 0 or (not depth and (token.is_sign("+-*·,") or token.is_differential)):
            return False
        if not depth and token.is_sign("/"):
            variable = parser.peek(ahead + 2)
            is_variable = variable.kind in ("name", "word") or variable.is_sign("({")
            return parser.peek(ahead + 1).is_differential and is_variable
    return False


def _short_gradient(parser: Parser) -> Node | None:
    """In backpropagation, dW is short for ∂L/∂W."""
    scope, name = parser.scope, parser.peek(1)
    if not (scope.subject and scope.sizes and name.kind == "name" and not name.is_spaced):
        return None
    if scope.inline(Name(name.text)) == scope.subject:
        raise UnreadableError("Differentials cannot be checked. Write a derivative, as dL/dw.")
    if "d" in scope.known and not parser.pick("gradient", [True, False]):
        return None
    parser.take()
    return call("derivative", Name("loss"), _variable(parser))


def _variable(parser: Parser) -> Node:
    if parser.next.is_sign("({"):
        return parser.group()
    if parser.next.text not in parser.scope.known:
        raise parser.complaint()
    node = Name(parser.take().text)
    written = parser.subscript()
    if written is None and parser.scope.may_be_array(node.name):
        written = names.bare_index(parser) or None
    return node if written is None else parser.entry(node, written)


def read_gradient(parser: Parser) -> Node:
    written = parser.subscript()
    is_second = bool(parser.accept("^")) and parser.exponent() == TWO
    written = written or parser.subscript()
    if not written and parser.next.text in parser.scope.unknowns:  # ∇w, or ∇w L
        written = parser.take().text
    if not (written or parser.scope.variable):
        raise UnreadableError("Say what the gradient is with respect to, as in ∇_w.")
    variable = parser.parse(written) if written else Name(parser.scope.variable)
    node = call(
        "derivative", _target(parser) if parser.starts_factor() else _loss(parser), variable
    )
    return call("derivative", node, variable) if is_second else node


def _target(parser: Parser) -> Node:
    """Reads what d/dw or ∇ applies to: the next factor, or the whole product."""
    signs, factors = parser.signs(), [parser.factor()]
    goes_on = not isinstance(factors[0], Name) and not parser.peek(-1).is_sign("]")
    if parser.starts_factor() and parser.pick("target", [goes_on, not goes_on]):
        factors += (node for node, _ in parser.run())
    return negated(side_by_side(factors), signs)


def _loss(parser: Parser) -> Node:
    if not parser.scope.subject:
        raise parser.out_of_place()
    return Name("loss")
