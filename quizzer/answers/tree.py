"""Typed maths as a tree, and the tree as text again."""

from __future__ import annotations

from dataclasses import dataclass

from quizzer.errors import QuizzerError


class UnreadableError(QuizzerError):
    """Typed text with no single, defined meaning."""


@dataclass(frozen=True)
class Number:
    digits: str  # unsigned, and as typed: "0.80" claims more than "0.8"


@dataclass(frozen=True)
class Name:
    name: str  # a declared symbol, "e" or "pi"


@dataclass(frozen=True)
class Call:
    function: str  # a key of functions.FUNCTIONS
    arguments: tuple[Node, ...]


@dataclass(frozen=True)
class Unary:
    operator: str  # "-" before its operand; "%" or "°" after it
    operand: Node


@dataclass(frozen=True)
class Binary:
    operator: str  # one of + - * / ^
    left: Node
    right: Node


Node = Number | Name | Call | Unary | Binary

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "^": _POWER}


def write(node: Node) -> str:
    """Returns text that parses back to the same tree, with a * in every product."""
    match node:
        case Number(text) | Name(text):
            return text
        case Call(function, arguments):
            return f"{function}({', '.join(map(write, arguments))})"
        case Unary("-", operand):
            return "-" + _bracketed(operand, _POWER)
        case Unary(operator, operand):
            return _bracketed(operand, _ATOM) + operator
        case Binary("^", left, right):
            return f"{_bracketed(left, _ATOM)}^{_bracketed(right, _ATOM)}"
        case Binary(operator, left, right):
            binding = _BINDING[operator]
            first = write(left) if _is_negation(left) else _bracketed(left, binding)
            joint = f" {operator} " if binding == _SUM else operator
            return first + joint + _bracketed(right, binding + 1)


def _is_negation(node: Node) -> bool:
    return isinstance(node, Unary) and node.operator == "-"


def _bracketed(node: Node, needed: int) -> str:
    binding = _BINDING[node.operator] if isinstance(node, Binary) else _ATOM
    return f"({write(node)})" if binding < needed or _is_negation(node) else write(node)
