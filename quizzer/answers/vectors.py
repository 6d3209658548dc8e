"""Typed vectors. The expected length settles what the commas and spaces mean."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from quizzer.answers.functions import SPELLINGS
from quizzer.answers.labels import in_order, mentions_entry, split_label
from quizzer.answers.quantities import check_committed, is_label, is_unit, read_quantity
from quizzer.answers.reading import Reading, final_statement, read_number
from quizzer.answers.remarks import leaves_value_alone, possible_remarks
from quizzer.answers.spelling import bracket_depths
from quizzer.answers.tolerance import entries
from quizzer.answers.tree import UnreadableError
from quizzer.answers.vocabulary import Question

_MOST_FACTORS = 8
_SEMICOLON = re.compile(";")
_COMMA = re.compile(r",(?: and | then )?| and (?:then )?| then | vs\.? ")
_LOOSE_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_BETWEEN_LABELLED = re.compile(r"(?:(?<!\d),|,(?!\d))(?: and | then )?| and | then | vs\.? ")
_BEFORE_LABEL = re.compile(r"(?<=[\d%)]) (?=[^\W\d])")
_NAMED_LIST = re.compile(r"^[^\W\d]\w* ?[=:] ?(?=\([^\W\d]\w* ?[=:].*\)$)")
_BEFORE_LIST = re.compile(r"[^\W\d][\w ]*: |[^\W\d][\w' ]*? (?=-?[(\d])")
_AFTER_LIST = re.compile(r"(?<=[\d)]) ([^\W\d_][a-zA-Z ]*)\.?$")
_SLASH = re.compile(" [/|] ")
_SYMMETRIC = re.compile(r"^\(([^(),]+), ?([^(),]+)\)[,;]? ?\(\2, ?([^(),]+)\)$")
# As in MATLAB, "1 -2" is two entries and "1 - 2" is one.
_GAP = re.compile(r"(?<=[\w.)⁆%°!|]) (?=[\w.(⁅√|]|[+-]\S)")
_DECORATION = re.compile(r"^(?:array|tensor)(?=\()|(?<=\))(?: ?\^ ?(?:T|\(T\))|\.?T|')$")
_BRACKETED_LIST = re.compile(r"(?<![\w√])\([^()]*[,;]")
_FUNCTION_NAME = re.compile(rf"(?i)(?:{'|'.join(SPELLINGS)}|log_\d+) ?$")


def read_vector(text: str, question: Question) -> tuple[Reading, ...]:
    """Reads normalised text as exactly as many entries as the key has."""
    try:
        return _read_list(text, question)
    except UnreadableError:
        for bare in _bare_lists(text, question):
            with suppress(UnreadableError):
                return _read_list(bare, question)
        raise


def _bare_lists(text: str, question: Question) -> Iterator[str]:
    """Yields the text without a remark or a unit after the list, or a name before it."""
    ends = [
        answer
        for answer, remark in possible_remarks(text)
        if leaves_value_alone(answer, remark, question, text)
        and not _may_name_entries(remark, question)
    ]
    unit = _AFTER_LIST.search(text)
    if unit and not mentions_entry(unit[1], question) and is_unit(unit[1], question):
        ends.append(text[: unit.start()])
    yield from ends
    for end in (text, *ends):
        name = _BEFORE_LIST.match(end)
        if name and is_label(name[0], question) and not mentions_entry(name[0], question):
            yield end[name.end() :]


def _may_name_entries(remark: str, question: Question) -> bool:
    """Detects a remark like "(ham, spam)" or "(ham first)", but not one like "so ham wins"."""
    concludes = re.match(r"(?i)so\b|.* (?:wins|is (?:nearest|closest|more likely))$", remark)
    return mentions_entry(remark, question) and not concludes


def _read_list(text: str, question: Question) -> tuple[Reading, ...]:
    size = len(entries(question.part.answer))
    if labelled := _read_labelled(text, size, question):
        return labelled
    # A leading "≈" on an entry is no new statement.
    text = re.sub(r"([(,;] ?)= ?", r"\1", text)
    check_committed(text)
    heading, *stated = re.split("[=:]", text)
    names = _split(_strip_brackets(heading.strip()), _COMMA) if stated else []
    text = _DECORATION.sub("", final_statement(text))
    text = _strip_brackets(re.sub(r"^<(.*)>$", r"(\1)", text))
    if size > 2 and len(pieces := _split(text, _SLASH)) == size and not re.search("[,;]", text):
        text = "; ".join(pieces)
    if "top left" in question.part.labels:  # a symmetric matrix may be typed whole
        text = _SYMMETRIC.sub(r"\1; \2; \3", text)
    try:
        readings = _read_entries(text, size, question)
    except UnreadableError:
        if not (scaled := _read_multiple(text, size, question)):
            raise
        readings = scaled
    if len(names) == size > 1 and all(re.match(r"[^\W\d]|[∂‖|]", name) for name in names):
        return in_order(names, readings, question)  # (FPR, TPR) = (0.6, 1)
    return readings


def _read_labelled(text: str, size: int, question: Question) -> tuple[Reading, ...] | None:
    """Reads entries that each have a name, as in "w1 = 1, w2 = -2" or "lime 0.03, lemon 0.05"."""
    text = _strip_brackets(_NAMED_LIST.sub("", text.replace("->", "=")).rstrip("."))
    for separator in (_SEMICOLON, _BETWEEN_LABELLED, _BEFORE_LABEL):
        pieces = _split(text, separator)
        if len(pieces) == size > 1:
            pairs = [split_label(piece, question) for piece in pieces]
            if all(label for label, _ in pairs):
                readings = [read_quantity(value, question) for _, value in pairs]
                return in_order([label for label, _ in pairs], readings, question)
    return None


def _read_entries(text: str, size: int, question: Question) -> tuple[Reading, ...]:
    splits = _possible_splits(text)
    readings, faults = [], []
    for pieces in splits:
        if len(pieces) == size:
            try:
                readings.append(tuple(_read_entry(piece, question) for piece in pieces))
            except UnreadableError as fault:
                faults.append(fault)
    if len(set(readings)) > 1:
        raise UnreadableError("The entries are ambiguous. Put ; between them.")
    if readings:
        return readings[0]
    if faults:
        raise faults[0]
    found = next((len(pieces) for pieces in splits if len(pieces) > 1), 1 if text else 0)
    raise UnreadableError(f"Expected {size} entries but found {found}. Put commas between them.")


def _read_entry(text: str, question: Question) -> Reading:
    if mentions_entry(text, question):  # dropping the name could hide a swap
        raise UnreadableError("Only some entries are named. Name every entry, or none.")
    return read_quantity(text, question)


def _possible_splits(text: str) -> list[list[str]]:
    """Returns each way in which the text could be split into entries."""
    for separator in (_SEMICOLON, _LOOSE_COMMA):
        if len(pieces := _split(text, separator)) > 1:
            # "0,659, 0,242" is two decimals, never the entries 0, 659, 0 and 242.
            decimal_commas = all(re.fullmatch(r"-?\d+,\d+", piece) for piece in pieces)
            if separator is _SEMICOLON or (decimal_commas and ", " in text):
                return [pieces]
            return [pieces, _split(text, _COMMA)]
    return [_split(text, _GAP), _split(text, _COMMA)]


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Splits outside brackets, and never between a function and its argument."""
    pieces, start = [], 0
    for match in separator.finditer(text):
        before = text[start : match.start()]
        if before.count("(") == before.count(")") and not _FUNCTION_NAME.search(before):
            pieces.append(before.strip())
            start = match.end()
    last = text[start:].strip().removeprefix("and ").removeprefix("then ")
    return [*pieces, last] if last else pieces


def _groups(text: str) -> Iterator[tuple[int, int]]:
    """Yields the positions at which each outermost pair of brackets opens and closes."""
    opened = 0
    for index, (char, depth) in enumerate(zip(text, bracket_depths(text), strict=True)):
        if char == "(" and depth == 1:
            opened = index
        elif char == ")" and depth == 0:
            yield opened, index


def _strip_brackets(text: str) -> str:
    while next(_groups(text), None) == (0, len(text) - 1):
        text = text[1:-1].strip()
    return text


def _read_multiple(text: str, size: int, question: Question) -> tuple[Reading, ...] | None:
    """Reads a multiple of a vector, such as (1, 2)/4, 0.5*(1, 1) or -(1, 1)."""
    for opened, closed in islice(_groups(text), _MOST_FACTORS):
        before, after = text[:opened].strip(), text[closed + 1 :]
        if _FUNCTION_NAME.search(before) or _BRACKETED_LIST.search(before + after):
            continue
        if before and before[-1] not in "+-*/^x":
            before += "*"
        try:
            inside = _read_entries(text[opened + 1 : closed], size, question)
            factor, probe = (read_number(f"{before}({x}){after}").value for x in (1, -3))
        except UnreadableError:
            continue
        values = [entry.value * factor for entry in inside]
        if math.isclose(probe, -3 * factor) and all(map(math.isfinite, values)):
            return tuple(map(Reading, values))
    return None
