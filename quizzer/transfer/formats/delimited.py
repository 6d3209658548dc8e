"""Reads notes from spreadsheets, Quizlet's export and Anki's text export."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2s
from pathlib import Path

from quizzer.card import CardKind
from quizzer.cards.files import read_text
from quizzer.cards.flashcards import EXPLICIT_ID
from quizzer.errors import QuizzerError
from quizzer.transfer.formats.anki.markup import markdown
from quizzer.transfer.formats.anki.plain_text import is_anki_export, read_anki_rows, take_headers
from quizzer.transfer.formats.incoming import Incoming, TransferNote
from quizzer.transfer.formats.separators import (
    find_row_separator,
    find_separator,
    separator_named,
    split,
)
from quizzer.transfer.formats.spreadsheet import OWN_COLUMNS, unguard_formula
from quizzer.transfer.formats.table import Table, is_header

_TAG = re.compile(r"(?i)<br\s*/?>|</(div|b|i|u|p|span|li|sub|sup|strong|em)>|<img\s")
_SPAN = re.compile(r"\{\{c\d+::")
_SIGNS = {"", *"#>-+*"}  # how an empty cell, an error or a Markdown block starts
_LIKE_A_BLOCK = re.compile(r"(?:>|#{1,6} |[-+*] ).*")
_FORMULA_ERRORS = {"#NAME?", "#ERROR!", "#VALUE!", "#REF!", "#DIV/0!"}
_OWN_KINDS = {"cloze": CardKind.CLOZE, "term": CardKind.TERM}
_OTHER_KINDS = {
    rb"PK\x03\x04": "a zip, as an Excel file or an .apkg is",
    rb"\xd0\xcf\x11\xe0": "an Excel file",
    rb"%PDF": "a PDF",
    rb"SQLite format 3\0": "a database",
    rb"\x89PNG|\xff\xd8\xff": "an image",
    rb"\{\\rtf": "rich text",
    rb"(?i)\s*<(!doctype html|html[ >]\s*[<l])": "a web page",
    rb'\s*\[?\s*\{\s*"\w+":': "JSON",
}


@dataclass(frozen=True)
class Layout:
    """What the learner has said about the file. Whatever is left empty is worked out."""

    separator: str = ""
    row_separator: str = ""
    columns: str = ""
    has_header: bool | None = None
    deck: str = ""  # used in the rows' ids, so that renaming the file changes none


def read_delimited(path: Path, layout: Layout) -> Incoming:
    try:
        incoming = _read(_text(path), layout, path.stem)
    except QuizzerError as error:
        raise QuizzerError(f"{path}: {error}") from error
    if not (incoming.notes or incoming.skipped):
        raise QuizzerError(f"{path} has a header, but no cards.")
    return incoming


def _read(text: str, layout: Layout, file_name: str) -> Incoming:
    headers, text = take_headers(text)
    between_rows = separator_named(layout.row_separator) or find_row_separator(text)
    separator = separator_named(layout.separator or headers.get("separator", ""))
    separator = separator or find_separator(text, between_rows, is_header)
    rows = split(text, separator, between_rows)
    deck = headers.get("deck") or file_name
    if is_anki_export(headers) and not layout.columns:
        return read_anki_rows(rows, headers, separator, deck)
    table = Table(rows, separator, layout.columns, layout.has_header)
    read = _own_notes if "kind" in table.columns else _foreign_notes
    tags = tuple(headers.get("tags", "").split())
    notes = list(read(table, deck, tags, _Namer(layout.deck or deck)))
    return Incoming(notes, skipped=table.skipped(), warnings=table.warnings)


def _text(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(100)
    if start.startswith(b'{"type":"quizzer-backup"'):
        raise QuizzerError("This is a backup. Rename it to end in .jsonl.")
    for pattern, kind in _OTHER_KINDS.items():
        if re.match(pattern, start):
            raise QuizzerError(f"This is {kind}, not delimited text. Save the cards as CSV.")
    text = read_text(path).lstrip("\ufeff").rstrip("\x1a\0")
    if not text.strip():
        raise QuizzerError("The file is empty.")
    return re.sub(r"\r+\n|\r", "\n", text) if "\r" in text else text


class _Namer:
    """Names a row after its deck and its front, so that a new back is an update."""

    def __init__(self, default_deck: str) -> None:
        self._default_deck = default_deck
        self._uses: dict[str, int] = {}

    def name(self, deck: str, front: str) -> str:
        key = f"{deck or self._default_deck}\0{' '.join(front.split())}"
        self._uses[key] = earlier = self._uses.get(key, -1) + 1
        return "row-" + blake2s((f"{key}\0{earlier}" if earlier else key).encode()).hexdigest()[:12]


def _foreign_notes(
    table: Table, deck: str, tags: tuple[str, ...], namer: _Namer
) -> Iterator[TransferNote]:
    basic = CardKind.BASIC
    for line, cells in table.records(["front", "back", "deck", "tags", "topic"]):
        front, back, its_deck, its_tags, topic = cells
        kind = CardKind.CLOZE if "{{c" in front and _SPAN.search(front) else basic
        if front[:1] in _SIGNS or back[:1] in _SIGNS or "<" in front or "<" in back:  # few are
            if fault := _fault(front, back, kind):
                table.skip(line, fault)
                continue
            front, back = _side(front), _side(back)
        name = namer.name(its_deck, front)
        listed = tags + _tags(its_tags) if its_tags else tags
        where, its_deck = f"line {line}", its_deck or deck
        yield TransferNote(name, kind, front, back, listed, topic=topic, where=where, deck=its_deck)


def _side(cell: str) -> str:
    """A cell may be HTML or Markdown, but "> 0.5" and "# of rows" mean what they say."""
    if _TAG.search(cell):
        return markdown(cell.replace("\n", "<br>") if "<br" not in cell else cell)
    return f"\\{cell}" if _LIKE_A_BLOCK.fullmatch(cell) else cell


def _fault(front: str, back: str, kind: CardKind) -> str:
    if not front:
        return "It has no front."
    if not back and kind is not CardKind.CLOZE:
        return "It has no back."
    if front in _FORMULA_ERRORS or back in _FORMULA_ERRORS:
        return "The spreadsheet ran a cell as a formula, and saved its error. Start it with '."
    return ""


def _own_notes(
    table: Table, deck: str, tags: tuple[str, ...], namer: _Namer
) -> Iterator[TransferNote]:
    roles = ["front", "back", *OWN_COLUMNS]
    for line, cells in table.records(roles):
        cell = dict(zip(roles, map(unguard_formula, cells), strict=True))
        kind = _OWN_KINDS.get(cell["kind"].lower(), CardKind.BASIC)
        if fault := _fault(cell["front"], cell["back"], kind):
            table.skip(line, fault)
            continue
        has_id = EXPLICIT_ID.fullmatch(cell["id"])
        links = (link.partition(":") for link in _split_list(cell["links"], ";"))
        yield TransferNote(
            cell["id"] if has_id else namer.name(cell["deck"], cell["front"]),
            kind,
            cell["front"],
            cell["back"],
            where=f"line {line}",
            deck=cell["deck"] or deck,
            tags=tags + _split_list(cell["tags"], "[,;]"),
            aliases=_split_list(cell["also"], ";"),
            topic=cell["topic"],
            typed_answer=cell["typed"],
            family=cell["family"],
            links=tuple((key, value.strip()) for key, _, value in links),
            near_names=_split_list(cell["nearnames"], ";"),
            clue=cell["termclue"],
        )


def _tags(cell: str) -> tuple[str, ...]:
    return _split_list(cell, "[,;]" if "," in cell or ";" in cell else r"\s")


def _split_list(text: str, separators: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(separators, text)))) if text else ()
