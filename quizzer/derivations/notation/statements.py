"""A line of algebra: expressions joined by =, < and the like."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from quizzer.answers.parsing import parse
from quizzer.answers.spelling import normalise
from quizzer.answers.tree import Node, UnreadableError
from quizzer.derivations.notation.calculus import parse_with_derivatives
from quizzer.derivations.notation.shorthand import as_usually_meant, powers_inside_logs
from quizzer.derivations.notation.trees import substitute

MAX_SIDES = 8
_POWER_DOUBT = "It is ambiguous whether the power is inside the logarithm. Add brackets."

_RELATIONS = str.maketrans({"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">="})
_RELATION = re.compile(r"(<=|>=|==?|<|>)")
_LEAD_IN = re.compile(r"(?i)^(?:<?=+>|->|[=⇔⟺⟹∴]|(?:so|then|hence|therefore)\b[,:]?)\s*")
_AND = re.compile(r"(?i),? and |&&?|∧")
_COMMA = re.compile(r"[,;] ?")
_WORD = r"[^\W\d][\w\u0302]*"
_OPERATION = re.compile(
    rf"(?:[d∂] ?(?:{_WORD})?(?:\([\w, ]*\))? ?/ ?[d∂] ?\w+(?: \w+)?|{_WORD}'+|∇\w*"
    r"|(?i:lim(?:it)?|slope|grad(?:ient)?|derivative))(?: ?\([\w, ]*\))?"
)
_NAMING = re.compile(
    rf"(?:-?{_WORD}(?:-[a-z]{{3,}}|∞)?(?: ?\([\w,;|‖+∞ ]*\))?|(?:‖|\|\|)[\w -]+(?:‖|\|\|))"
    r"(?:\^2|\^\(2\))?"
)


@dataclass(frozen=True)
class Chain:
    """A chain is like `a < b <= c`. A single expression has one side and no relations."""

    sides: tuple[Node, ...]
    relations: tuple[str, ...] = ()


@dataclass(frozen=True)
class Comparison:
    left: Node
    relation: str  # one of = < <=
    right: Node


@dataclass(frozen=True)
class Statement:
    chains: tuple[Chain, ...]  # joined by "and"
    names_an_operation: bool = False  # it was labelled as a derivative or a limit
    doubt: str = ""  # how it is ambiguous, if it was read in the more usual of two ways

    @property
    def sides(self) -> tuple[Node, ...]:
        return tuple(side for chain in self.chains for side in chain.sides)

    def comparisons(self, definitions: Mapping[str, Node]) -> tuple[Comparison, ...]:
        found = []
        for chain in self.chains:
            sides = [substitute(side, definitions) for side in chain.sides]
            for left, relation, right in zip(sides, chain.relations, sides[1:], strict=False):
                if relation.startswith(">"):
                    left, right = right, left
                found.append(Comparison(left, relation.replace(">", "<"), right))
        return tuple(found)


def read_statement(text: str, symbols: Collection[str]) -> Statement:
    plain = _LEAD_IN.sub("", normalise(text).translate(_RELATIONS))
    if not plain:
        raise UnreadableError("Nothing to read. Type a line.")
    usual = powers_inside_logs(plain)
    try:
        statement = _read_plain(usual, symbols)
    except UnreadableError as error:
        if (guess := as_usually_meant(usual)) == usual:
            raise
        return replace(_read_plain(guess, symbols), doubt=str(error))
    return statement if usual == plain else replace(statement, doubt=_POWER_DOUBT)


def _clauses(plain: str) -> list[str]:
    """Splits a line at "and", and at a comma between two comparisons outside brackets."""
    for comma in _COMMA.finditer(plain):
        before, after = plain[: comma.start()], plain[comma.end() :]
        outside = before.count("(") == before.count(")") and not _AND.match(plain, comma.start())
        if outside and _RELATION.search(before) and _RELATION.search(after):
            return [*_AND.split(before), *_clauses(after)]
    return _AND.split(plain)


def _read_plain(plain: str, symbols: Collection[str]) -> Statement:
    clauses = [[piece.strip() for piece in _RELATION.split(it)] for it in _clauses(plain)]
    if sum(len(pieces[::2]) for pieces in clauses) > MAX_SIDES:
        raise UnreadableError(f"That chain is too long. Keep to {MAX_SIDES} expressions a line.")
    label = ""
    if clauses[0][1:2] == ["="] and _is_label(clauses[0][0], symbols):
        label, _, *clauses[0] = clauses[0]
    chains = tuple(_chain(pieces, symbols) for pieces in clauses)
    return Statement(chains, bool(_OPERATION.fullmatch(label)))


def _is_label(text: str, symbols: Collection[str]) -> bool:
    """`L` and `dL/dz` only name the line. Anything that has a value is a claim to check."""
    if _OPERATION.fullmatch(text):
        return True
    try:
        parse(text, symbols)
    except UnreadableError:
        return bool(_NAMING.fullmatch(text))
    return False


def _chain(pieces: list[str], symbols: Collection[str]) -> Chain:
    if not all(pieces):
        raise UnreadableError("One side is empty. Put an expression on each side of the sign.")
    sides = tuple(parse_with_derivatives(piece, symbols) for piece in pieces[::2])
    return Chain(sides, tuple(sign.replace("==", "=") for sign in pieces[1::2]))
