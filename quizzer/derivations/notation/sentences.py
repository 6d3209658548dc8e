"""Finds the claims in a line, among its implications, leading words and trailing remarks."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from quizzer.answers.tree import Name, UnreadableError
from quizzer.answers.vocabulary import word_set
from quizzer.answers.words import is_word
from quizzer.derivations.notation.parser import parse
from quizzer.derivations.notation.readings import Reading
from quizzer.derivations.notation.scope import Meaning, Scope
from quizzer.derivations.notation.spelling import plain
from quizzer.derivations.notation.tokens import (
    CLOSING,
    OPENING,
    RELATIONS,
    Token,
    canonical,
    tokenise,
)

MOST_CLAIMS = 8
Tokens = Sequence[Token]

_CONSEQUENCES = word_set("so then hence thus therefore iff implies giving")
_DEFINING = word_set("let define denote put write")
_EQUALS = word_set("is equals becomes")
_CONDITIONS = word_set("if for when at with")
_REMARKS = _CONDITIONS | word_set(
    "since because by as using which from after where given due via on once as noting always"
)
# Dropping one of these would change what the line says.
_ARITHMETIC = word_set(
    "plus minus times over twice half negative squared cubed divided multiplied not root double "
    "inverse reciprocal"
)
_NAME = r"[^\W\d_ΣΠ]+\d*∞?(?:_(?:\{[^{}]*\}|\([^()]*\)|[^\W_]+))*\*?"
_LEFT_SIDE = re.compile(
    rf"(?:^|(?<=[,;:⇒→≕])|(?<=[A-Za-z]{{2}} ))\s*"
    rf"(?P<name>{_NAME})(?:\([^()]*\))?\s*(?=(?P<how>[=≔←]|$))"
)
_INDEXED = re.compile(r"(.+?)_[{(]?([ijkl](?:,? ?[ijkl])?)[})]?")


@dataclass(frozen=True)
class Clause:
    """One chain of expressions, such as a = b ≤ c."""

    tokens: Tokens
    conditions: tuple[Tokens, ...] = ()  # such as the i = j of "if i = j"
    is_definition: bool = False  # it was introduced by "let" or :=
    sets_to_zero: bool = False


def read_sentence(text: str, scope: Scope) -> list[list[Clause]]:
    """Returns the line's statements in order. Each is a list of clauses joined by "and"."""
    if not (spelt := plain(text)):
        raise UnreadableError("Nothing to read. Type a line.")
    tokens = tokenise(spelt, _with_new_names(spelt, scope))
    sets_to_zero = bool(re.search(r"(?i)\bset|\bzero|_hat|\*\}? ?=|= ?0\b", spelt))
    statements = [
        [replace(clause, sets_to_zero=sets_to_zero) for clause in clauses]
        for part in _implications(tokens)
        for clauses in _statements(part)
        if clauses
    ]
    if not statements:  # the parser names the first word that it does not know
        return [[Clause(tokens)]]
    if sum(map(len, statements)) > MOST_CLAIMS:
        raise UnreadableError(f"That says too much. Keep to {MOST_CLAIMS} statements a line.")
    return statements


def split(
    tokens: Tokens, is_separator: Callable[[Token], bool]
) -> tuple[list[Tokens], list[Token]]:
    """Splits outside brackets, and returns the pieces and the separators between them."""
    pieces: list[Tokens] = []
    separators, start = [], 0
    for place, token in _outside_brackets(tokens):
        if is_separator(token):
            pieces.append(tokens[start:place])
            separators.append(token)
            start = place + 1
    return [*pieces, tokens[start:]], separators


def _with_new_names(spelt: str, scope: Scope) -> Scope:
    """Lets the names that this line defines be told from prose, before they have a meaning."""
    for found in _LEFT_SIDE.finditer(spelt):
        written, before = found["name"], spelt[: found.start("name")].lower().split()[-1:]
        if not found["how"] and before[:1] != ["≕"]:
            continue
        is_explicit = found["how"] in ("≔", "") or not _DEFINING.isdisjoint(before)
        is_differential = written[0] == "d" and written[1:] in scope.known
        if is_explicit or not (is_differential or _parses(written, scope)):
            indexed = _INDEXED.fullmatch(written) if scope.has_arrays else None
            name = canonical(indexed[1] if indexed else written)
            if name not in scope.known:
                scope = scope.define(name, Meaning(Name(name)))
    return scope


def _parses(text: str, scope: Scope) -> bool:
    try:
        parse(tokenise(text, scope), scope, Reading())
    except UnreadableError:
        tokens = tokenise(f"{text}(", scope)  # some functions are known only by their bracket
        is_function = len(tokens) == 2 and tokens[0].kind == "function"
        return is_function and (len(text) > 1 or scope.is_random)
    return True


def _outside_brackets(tokens: Tokens) -> Iterator[tuple[int, Token]]:
    depth = 0
    for place, token in enumerate(tokens):
        if token.is_sign(CLOSING):
            depth -= 1
        elif not depth:
            yield place, token
        if token.is_sign(OPENING):
            depth += 1


def _implications(tokens: Tokens) -> Iterator[Tokens]:
    """An arrow is an implication between two statements, and otherwise a limit."""
    for part in split(tokens, lambda token: token.is_sign("⇒;") or _is(token, _CONSEQUENCES))[0]:
        pieces = split(part, lambda token: token.is_sign("→"))[0]
        if all(_has_relation(piece) or not piece for piece in pieces):
            yield from pieces
        else:
            yield part


def _statements(part: Tokens) -> Iterator[list[Clause]]:
    """The definitions after "where" are needed first."""
    main, *asides = split(part, lambda token: _is(token, {"where"}))[0]
    for aside in asides:
        yield [clause for clause in _clauses(aside) if _has_relation(clause.tokens)]
    yield _clauses(main)


def _clauses(part: Tokens) -> list[Clause]:
    *preambles, part = split(part, lambda token: token.is_sign(":"))[0]
    if preambles and not _is_heading(preambles[-1]):  # the parser will refuse the colon
        return [Clause([*preambles[-1], Token("sign", ":", is_spaced=False), *part])]
    conditions = tuple(filter(None, map(_condition, preambles)))
    clauses: list[Clause] = []
    is_definition = False
    for piece in split(part, lambda token: token.is_sign(",") or _is(token, {"and"}))[0]:
        is_definition = is_definition or any(_is(token, _DEFINING) for token in piece[:2])
        if piece and _is(piece[0], _CONDITIONS) and (condition := _condition(piece)):
            if clauses and not conditions:
                last = clauses.pop()
                clauses.append(replace(last, conditions=(*last.conditions, condition)))
            else:
                conditions = (condition,)
        elif clauses and piece and _is(piece[0], _REMARKS):
            break
        elif claim := _without_leading_words(piece):
            if clauses and not _has_relation(claim) and _is_prose(piece[0]):
                break
            claim, remark = _without_remark(claim)
            own = tuple(filter(None, [_condition(remark)]))
            clauses.append(Clause(claim, conditions + own, is_definition))
            if remark and not own:
                break
    return clauses


def _is_heading(tokens: Tokens) -> bool:
    has_word = any(token.kind == "word" and token.text[1:] for token in tokens)
    return has_word or _has_relation(tokens) or any(it.kind == "name" for it in tokens[:1])


def _condition(tokens: Tokens) -> Tokens:
    """Reads "at r = δ", "if i ≠ j" or "(i = j)", and returns the comparison."""
    if tokens and tokens[0].is_sign("(") and tokens[-1].is_sign(")"):
        tokens = tokens[1:-1]
    words = [place for place, token in enumerate(tokens) if token.kind == "word"]
    if words and not _is(tokens[words[-1]], _CONDITIONS | {"case"}):
        return ()
    rest = tokens[words[-1] + 1 :] if words else tokens
    is_simple = rest[2:] and rest[0].kind in ("name", "index") and rest[1].is_sign("=≠")
    return rest if is_simple else ()


def _without_leading_words(piece: Tokens) -> Tokens:
    """Also drops a phrase such as "the gradient is", which has a name among its words."""
    if piece and _is_prose(piece[0]):
        first_sign = next((n for n, t in enumerate(piece) if t.kind == "sign"), len(piece))
        for place, token in enumerate(piece[:first_sign]):
            if _is(token, word_set("get gives yields have obtain find")):
                piece = piece[place + 1 :]
                break
    while piece and (_is_prose(piece[0]) or (piece[1:] and piece[0].is_sign("."))):
        if (
            piece[0].kind == "word"
            and piece[1:]
            and piece[1].is_sign("([")
            and not piece[1].is_spaced
        ):
            break  # an unknown function, which the parser will name
        piece = piece[1:]
    equals = Token("sign", "=", is_spaced=True)
    is_followed = [
        bool(after and not _is_prose(after[0]))
        for after in (piece[n + 1 : n + 2] for n in range(len(piece)))
    ]
    return [
        equals if _is(it, _EQUALS) and more else it
        for it, more in zip(piece, is_followed, strict=True)
    ]


def _without_remark(claim: Tokens) -> tuple[Tokens, Tokens]:
    for place, token in _outside_brackets(claim):
        rest = claim[place:]
        if not place or claim[place - 1].is_sign("+-*/^·=<>≤≥"):
            continue
        if _is(token, _REMARKS | _EQUALS):
            return claim[:place], rest
        is_last_bracket = token.is_sign("([") and len([*_outside_brackets(rest)]) == 1
        if is_last_bracket and token.is_spaced and rest[1:]:
            is_condition = rest[1].kind == "index" and _condition(rest)
            if is_condition or (any(map(_may_be_prose, rest)) and not _is(rest[1], _ARITHMETIC)):
                return claim[:place], rest
    return claim, ()


def _has_relation(tokens: Tokens) -> bool:
    return any(token.is_sign(RELATIONS + "≔≕←") for _, token in _outside_brackets(tokens))


def _is(token: Token, words: frozenset[str] | set[str]) -> bool:
    return token.kind == "word" and token.text.lower() in words


def _is_prose(token: Token) -> bool:
    word = token.text.lower()
    if token.kind != "word" or word in _ARITHMETIC:
        return False
    return word in ("a", "wrt") or (len(word) > 1 and is_word(word))


def _may_be_prose(token: Token) -> bool:
    """A remark in brackets may be abbreviated, as in "(indep)"."""
    return _is_prose(token) or (token.kind == "word" and len(token.text) > 4)
