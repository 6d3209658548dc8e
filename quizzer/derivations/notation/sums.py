"""Parses Σ and Π, with or without indices and limits."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from quizzer.answers.spelling import quoted
from quizzer.answers.tree import Binary, Name, Node, Number, UnreadableError
from quizzer.derivations.notation.trees import (
    ADJACENT,
    ONE,
    Index,
    call,
    free_indices,
)

if TYPE_CHECKING:
    from quizzer.derivations.notation.parser import Parser


def read_big_operator(parser: Parser, name: str) -> Node:
    below = parser.subscript() or ""
    high = _upper_limit(parser) if parser.accept("^") else None
    ranges, condition = _ranges(parser, below or parser.subscript() or "", high)
    body = parser.term()
    letters = {letter for each in ranges for letter in free_indices(each)}
    letters = letters or set(free_indices(body))
    while name == "sum" and parser.next.is_sign("+-"):  # it runs on over terms that hold its index
        start, sign, term = parser.at, parser.take().text, parser.term()
        if letters.isdisjoint(free_indices(term)) or not (parser.pick("runs on", [True, False])):
            parser.at = start
            break
        body = Binary(sign, body, term)
    if condition and name == "product":
        raise UnreadableError("A product cannot have a condition. Write it as a quotient.")
    body = Binary(ADJACENT, call("indicator", condition), body) if condition else body
    return over(parser, name, body, ranges)


def _upper_limit(parser: Parser) -> Node | None:
    """A letter that is not known here can only mean the number of terms."""
    bracketed = parser.bracketed_text()
    letter = bracketed or parser.next.text
    if len(letter) == 1 and letter.isalpha() and letter not in parser.scope.known:
        parser.at += 3 if bracketed else 1
        return None
    if parser.next.kind == "name":
        return Name(parser.take().text)
    return parser.exponent()


def _ranges(parser: Parser, below: str, high: Node | None) -> tuple[list[Node], Node | None]:
    below = below.replace(" ", "")
    if found := re.fullmatch(r"([a-z])([≠<>≤≥])(\w)", below):
        letter, relation, other = found.groups()
        condition = Binary(
            relation, Index(letter), Number(other) if other.isdigit() else Index(other)
        )
        letters = letter + other if relation == "<" and other.isalpha() else letter
        return [call("range", Index(each)) for each in letters], condition
    found = re.fullmatch(r"([a-z](?:,?[a-z])?)?(?:=([^.:]+?)(?:(?:\.\.+|:|to)(.+))?)?", below)
    if not found:
        raise UnreadableError(f"The sum's range {quoted(below)} cannot be read. Try i=1.")
    high = parser.parse(found[3]) if found[3] else high
    limits = (parser.parse(found[2]) if found[2] else ONE, *([high] if high else []))
    limits = () if limits == (ONE,) else limits
    return [call("range", Index(it), *limits) for it in (found[1] or "").replace(",", "")], None


def over(parser: Parser, name: str, body: Node, ranges: list[Node]) -> Node:
    """With no index named, it runs over those in its body, or else over a vector's entries."""
    if not ranges and (letters := free_indices(body)):
        options = [letters, *([letter] for letter in letters)] if letters[1:] else [letters]
        ranges = [call("range", Index(letter)) for letter in parser.pick("indices", options)]
    return call(name, body, *ranges)
