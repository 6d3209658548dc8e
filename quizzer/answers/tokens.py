"""Cuts plain text into the grammar's tokens. Only known words are words, so `sin` is not s·i·n."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from quizzer.answers.functions import CONSTANTS, FUNCTIONS, SPELLINGS
from quizzer.answers.spelling import greek_name, quoted
from quizzer.answers.tree import UnreadableError


class Token(NamedTuple):
    kind: str
    text: str


_NUMBER = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_LOG_BASE = re.compile(r"(?i)log(?:_\((\d+)\)|_(\d+)(?![\d.])|(2|10)(?![\d.]))")
_LETTERS = re.compile(r"[^\W\d]\w*")
_SIGNS = {
    **dict.fromkeys("+-", "SIGN"),
    **dict.fromkeys("*/", "TIMES"),
    **dict.fromkeys("!%°", "SUFFIX"),
    "^": "_POWER",
    "(": "_OPEN",
    ")": "_CLOSE",
    ";": "_NEXT",
}
_ENDS_A_VALUE = {"NUMBER", "NAME", "SUFFIX", "_CLOSE", "_CLOSE_BAR"}


def tokenise(text: str, symbols: Collection[str]) -> list[Token]:
    names = _symbols_by_spelling(frozenset(symbols))
    tokens: list[Token] = []
    rest = text.strip()
    while rest:
        token, length = _next_token(rest, tokens, names)
        rest = rest[length:].lstrip()
        if token.kind == "FUNCTION" and rest.startswith("("):
            token, rest = Token("CALL", token.text), rest[1:].lstrip()
        if tokens:
            _check_neighbours(tokens[-1], token)
        tokens.append(token)
    return tokens


def _check_neighbours(first: Token, second: Token) -> None:
    """Refuses pairs that are ambiguous: 10 % 3 may be a remainder, and 5!! a double factorial."""
    if second.kind == "NUMBER" and (first.kind in {"NUMBER", "NAME"} or first.text == "%"):
        pair = quoted(f"{first.text} {second.text}")
        raise UnreadableError(f"{pair} has no operator between. Put * or + there.")
    if first.text == second.text == "!":
        raise UnreadableError(
            "“!!” is ambiguous. Type the product, or bracket the first factorial."
        )


def _next_token(rest: str, before: list[Token], names: dict[str, str]) -> tuple[Token, int]:
    after_value = bool(before) and before[-1].kind in _ENDS_A_VALUE
    char = rest[0]
    if number := _NUMBER.match(rest):
        return Token("NUMBER", number[0].lower()), number.end()
    if char in _SIGNS:
        return Token(_SIGNS[char], char), 1
    if char == "|":
        kinds = [token.kind for token in before]
        closes = after_value and kinds.count("_OPEN_BAR") > kinds.count("_CLOSE_BAR")
        return Token("_CLOSE_BAR" if closes else "_OPEN_BAR", char), 1
    if log := _LOG_BASE.match(rest):
        return Token("FUNCTION", f"log{log[1] or log[2] or log[3]}"), log.end()
    if word := _word(rest, names):
        return word
    if char in "xX" and after_value and not names:
        return Token("TIMES", "*"), 1
    raise _unknown_word_error(rest, names)


def _word(rest: str, names: dict[str, str]) -> tuple[Token, int] | None:
    """Finds the longest known word that starts the text. A declared symbol wins a tie."""
    if not (found := _words_starting(rest, names)):
        return None
    token, length = max(found, key=lambda each: each[1])
    rest = rest[length:]
    # "entropy" is an unknown word, not e times "ntropy".
    runs_on = rest[:1].isalpha() and rest[0] not in "xX" and not _words_starting(rest, names)
    return None if runs_on else (token, length)


def _words_starting(rest: str, names: dict[str, str]) -> list[tuple[Token, int]]:
    lower = rest[:12].lower()
    found = [(Token("NAME", name), len(it)) for it, name in names.items() if rest.startswith(it)]
    found += [(Token("NAME", name), len(name)) for name in CONSTANTS if lower.startswith(name)]
    if lower[0] == "π":
        found.append((Token("NAME", "pi"), 1))
    return found + [
        (Token("FUNCTION", name), len(it))
        for it, name in SPELLINGS.items()
        if lower.startswith(it) and _can_start(name, rest[len(it) :])
    ]


def _can_start(function: str, rest: str) -> bool:
    if function in {"log2", "log10"}:  # log25 is the log of 25
        return not re.match(r"[\d.]", rest)
    return FUNCTIONS[function].fewest == 1 or rest.lstrip().startswith("(")


@lru_cache(maxsize=32)
def _symbols_by_spelling(symbols: frozenset[str]) -> dict[str, str]:
    """Maps each way to type a symbol, such as x1 or x_1 and eta or η, to the symbol."""
    greek = {greek_name(letter): letter for letter in "αβγδεζηθικλμνξπρστυφχψω"}
    swaps = greek | {letter: word for word, letter in greek.items()}
    names: dict[str, str] = {}
    for symbol in sorted(symbols):
        stem, tail = re.split(r"(?=[_\d])|$", symbol, maxsplit=1)
        tail = tail.removeprefix("_")
        endings = [tail, f"_{tail}", f"_({tail})"] if tail else [""]
        if tail == "hat":
            endings.append("\u0302")
        for start in (stem, swaps.get(stem, stem)):
            names |= {unicodedata.normalize("NFKC", start + end): symbol for end in endings}
    return names | {symbol: symbol for symbol in symbols}


def _unknown_word_error(rest: str, names: dict[str, str]) -> UnreadableError:
    if rest[0] == ",":
        return UnreadableError("A comma makes this a list. Type one value.")
    word = _LETTERS.match(rest)
    shown = quoted(word[0] if word else rest[0])
    if names:
        known = ", ".join(sorted(set(names.values())))
        return UnreadableError(f"{shown} is not known here. The symbols are {known}.")
    return UnreadableError(f"{shown} is not known here. Type a number, or a sum like 13/16.")
