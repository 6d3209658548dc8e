"""Algebra in plain Unicode, spelt so that it can be typed or pasted back."""

import re

from quizzer.answers.spelling import greek_name
from quizzer.answers.tree import Binary, Node, Unary, write
from quizzer.derivations.notation.statements import Chain, Statement

_GREEK = {greek_name(letter): letter for letter in "αβγδηλμξπσθ"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SIGNS = {"<=": "≤", ">=": "≥"}


def show_symbol(name: str) -> str:
    stem = name.rstrip("0123456789")
    return _GREEK.get(stem, stem) + name[len(stem) :].translate(_LOWERED)


def _sign_first(node: Node) -> Node:
    """Rewrites −(a·b) as (−a)·b, which can be written without brackets."""
    match node:
        case Unary("-", Binary("*" | "/" as sign, left, right)):
            return Binary(sign, _sign_first(Unary("-", left)), _sign_first(right))
        case Binary(sign, left, right):
            return Binary(sign, _sign_first(left), _sign_first(right))
    return node


def show_expression(node: Node) -> str:
    text = write(_sign_first(node))
    text = re.sub(r"\^(\d+)(?![\d.e])", lambda power: power[1].translate(_RAISED), text)
    text = re.sub(r"(?<![\w.])(?!log)[A-Za-z]+[0-9]*", lambda name: show_symbol(name[0]), text)
    text = re.sub(r"abs\(([^()|]*)\)", r"|\1|", text).replace("sqrt(", "√(")
    return text.replace("*", "·").replace("-", "−")


def show_statement(statement: Statement) -> str:
    return " and ".join(map(_show_chain, statement.chains))


def _show_chain(chain: Chain) -> str:
    first, *others = map(show_expression, chain.sides)
    joined = zip(chain.relations, others, strict=True)
    return first + "".join(f" {_SIGNS.get(sign, sign)} {side}" for sign, side in joined)
