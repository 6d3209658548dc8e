"""Parses a name, with its bare index or its arguments."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from quizzer.answers.tree import Call, Name, Node, UnreadableError
from quizzer.derivations.notation import calls
from quizzer.derivations.notation.trees import (
    Index,
    call,
)

if TYPE_CHECKING:
    from quizzer.derivations.notation.parser import Parser

_SQUARE = re.compile(r"\^(?:2|\{2\})")


def read_name(parser: Parser) -> Node:
    scope, name = parser.scope, parser.next.text
    if name not in scope.known | {"e", "pi"} and not (name == "I" and scope.has_arrays):
        raise parser.complaint()
    parser.take()
    if name == "pi" and "p" in scope.known and scope.may_be_array("p"):
        meanings: list[Node] = [call("entry", Name("p"), Index("i")), Name("pi")]
        return parser.pick("pi", meanings)
    if name in scope.either:
        name = parser.pick("either", scope.either[name])
    if applied := _application(parser, name):
        return applied
    if name in scope.names and not scope.meaning(name) and name not in scope.symbols:
        raise UnreadableError(f"{name} is a function. Give its arguments in brackets.")
    if scope.may_be_array(name) and name not in ("e", "pi") and (index := bare_index(parser)):
        return parser.entry(Name(name), index)
    return Name(name)


def bare_index(parser: Parser) -> str:
    """Reads the index of xi, x1, Xij or X[i, j]."""
    written = ""
    while not parser.next.is_spaced and parser.next.kind in ("index", "number") and not written[1:]:
        written += parser.take().text
    if written or parser.next.is_spaced or not parser.next.is_sign("["):
        return written
    inside = "".join(parser.peek(ahead).text for ahead in range(1, 5))
    if not (found := re.match(r"([ijkl\d:]|[a-z\d:],[a-z\d:])\]", inside)):
        return ""
    parser.at += len(found[1]) + 2
    return found[1]


def _application(parser: Parser, name: str) -> Node | None:
    """Reads H(p, q), for a name with parameters, and L(w), for one without."""
    scope = parser.scope
    if parser.next.is_spaced or not parser.next.is_sign("(["):
        return None
    is_value = name in scope.symbols or scope.meaning(name) is not None
    if any(meaning.parameters for meaning in scope.names.get(name, ())):
        start = parser.at
        arguments = calls.read_arguments(parser, separators=",;|‖")
        fits = scope.meaning(name, len(arguments))
        if fits and (not is_value or parser.pick("applied", [True, False])):
            return Call(name, tuple(arguments))
        parser.at = start
    if name in scope.names or name in scope.defined:
        start = parser.at
        if skip_own_arguments(parser) and parser.pick("arguments", [True, False]):
            return Name(name) if is_value else None
        parser.at = start
    return None


def skip_own_arguments(parser: Parser) -> bool:
    """Passes over the (w, b) of L(w, b), which only says what L depends on."""
    if parser.next.is_spaced or not parser.next.is_sign("("):
        return False
    ahead = 1
    while parser.peek(ahead).kind == "name":
        after = "".join(parser.peek(ahead + n).text for n in range(1, 5))
        ahead += 1 + (len(square[0]) if (square := _SQUARE.match(after)) else 0)
        if parser.peek(ahead).is_sign(")"):
            parser.at += ahead + 1
            return True
        if not parser.peek(ahead).is_sign(",;|"):
            break
        ahead += 1
    return False
