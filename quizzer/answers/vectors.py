"""Typed vectors. The expected length settles what the commas and spaces mean."""

import math
import re
from collections.abc import Iterator
from itertools import islice

from quizzer.answers.functions import SPELLINGS
from quizzer.answers.reading import Reading, final_statement, read_number
from quizzer.answers.tree import UnreadableError

_MOST_FACTORS = 8
_SEMICOLON = re.compile(";")
_COMMA = re.compile(r",(?: and )?| and ")
_LOOSE_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
# As in MATLAB, "1 -2" is two entries and "1 - 2" is one.
_GAP = re.compile(r"(?<=[\w.)⁆%°!|]) (?=[\w.(⁅√|]|[+-]\S)")
_DECORATION = re.compile(r"^(?:array|tensor)(?=\()|(?<=\))(?: ?\^ ?(?:T|\(T\))|\.?T|')$")
_BRACKETED_LIST = re.compile(r"(?<![\w√])\([^()]*[,;]")
_FUNCTION_NAME = re.compile(rf"(?i)(?:{'|'.join(SPELLINGS)}|log_\d+) ?$")


def read_vector(text: str, size: int) -> tuple[Reading, ...]:
    """Reads normalised text as exactly `size` entries."""
    labelled = _split(_unwrapped(text), _SEMICOLON if ";" in text else _LOOSE_COMMA)
    if len(labelled) == size > 1 and all(re.search(r"\S ?[=:]", entry) for entry in labelled):
        return tuple(map(read_number, labelled))
    # A leading "≈" on an entry is no new statement.
    text = final_statement(re.sub(r"([(,;] ?)= ?", r"\1", text))
    text = _unwrapped(re.sub(r"^<(.*)>$", r"(\1)", _DECORATION.sub("", text)))
    try:
        return _entries(text, size)
    except UnreadableError:
        if scaled := _scaled(text, size):
            return scaled
        raise


def _entries(text: str, size: int) -> tuple[Reading, ...]:
    splits = _splits(text)
    readings, faults = [], []
    for entries in splits:
        if len(entries) == size:
            try:
                readings.append(tuple(map(read_number, entries)))
            except UnreadableError as fault:
                faults.append(fault)
    if len(set(readings)) > 1:
        raise UnreadableError("The entries are ambiguous. Put ; between them.")
    if readings:
        return readings[0]
    if faults:
        raise faults[0]
    found = next((len(entries) for entries in splits if len(entries) > 1), 1 if text else 0)
    raise UnreadableError(f"Expected {size} entries but found {found}. Put commas between them.")


def _splits(text: str) -> list[list[str]]:
    """Each way the text may be a list."""
    for separator in (_SEMICOLON, _LOOSE_COMMA):
        if len(entries := _split(text, separator)) > 1:
            # "0,659, 0,242" is two decimals, never the entries 0, 659, 0 and 242.
            decimal_commas = all(re.fullmatch(r"-?\d+,\d+", entry) for entry in entries)
            if separator is _SEMICOLON or (decimal_commas and ", " in text):
                return [entries]
            return [entries, _split(text, _COMMA)]
    return [_split(text, _GAP), _split(text, _COMMA)]


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Splits outside brackets, and never between a function and its argument."""
    pieces, start = [], 0
    for match in separator.finditer(text):
        before = text[start : match.start()]
        if before.count("(") == before.count(")") and not _FUNCTION_NAME.search(before):
            pieces.append(before.strip())
            start = match.end()
    last = text[start:].strip().removeprefix("and ")
    return [*pieces, last] if last else pieces


def _groups(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost pair of brackets opens and closes."""
    depth = opened = 0
    for index, char in enumerate(text):
        if char == "(":
            opened = opened if depth else index
            depth += 1
        elif char == ")":
            depth -= 1
            if depth == 0:
                yield opened, index


def _unwrapped(text: str) -> str:
    while next(_groups(text), None) == (0, len(text) - 1):
        text = text[1:-1].strip()
    return text


def _scaled(text: str, size: int) -> tuple[Reading, ...] | None:
    """A multiple of a vector: (1, 2)/4, 0.5*(1, 1) or -(1, 1)."""
    for opened, closed in islice(_groups(text), _MOST_FACTORS):
        before, after = text[:opened].strip(), text[closed + 1 :]
        if _FUNCTION_NAME.search(before) or _BRACKETED_LIST.search(before + after):
            continue
        if before and before[-1] not in "+-*/^x":
            before += "*"
        try:
            entries = _entries(text[opened + 1 : closed], size)
            factor, probe = (read_number(f"{before}({x}){after}").value for x in (1, -3))
        except UnreadableError:
            continue
        values = [entry.value * factor for entry in entries]
        if math.isclose(probe, -3 * factor) and all(map(math.isfinite, values)):
            return tuple(map(Reading, values))
    return None
