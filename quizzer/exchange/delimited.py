"""Spreadsheets, Quizlet's export and Anki's text export, as incoming notes."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path

from quizzer.card import CardKind
from quizzer.cards.files import read_text
from quizzer.cards.flashcards import EXPLICIT_ID
from quizzer.errors import QuizzerError
from quizzer.exchange.anki.markup import markdown
from quizzer.exchange.anki.plain_text import add_anki_rows, is_anki_export, take_headers
from quizzer.exchange.incoming import Incoming, Note, Remark
from quizzer.exchange.separators import find_separator, separator_named, split
from quizzer.exchange.sheet import Sheet, is_header
from quizzer.exchange.spreadsheet import unguarded

_TAG = re.compile(r"(?i)<br\s*/?>|</(div|b|i|u|p|span|li|sub|sup|strong|em)>|<img\s")
_BINARY = {
    b"PK\x03\x04": "a zip or Excel file",
    b"\xd0\xcf\x11\xe0": "an Excel file",
    b"%PDF": "a PDF",
    b"SQLi": "a database",
    b"\x89PNG": "an image",
}


@dataclass(frozen=True)
class Layout:
    """What the learner has said about the file. Whatever is left empty is worked out."""

    separator: str = ""
    row_separator: str = ""
    columns: str = ""
    has_header: bool | None = None


def read_delimited(path: Path, layout: Layout) -> Incoming:
    try:
        headers, text = take_headers(_text(path))
        named = layout.separator or headers.get("separator", "")
        separator = separator_named(named) if named else find_separator(text, is_header)
        rows = split(text, separator, separator_named(layout.row_separator))
        incoming = Incoming()
        deck = headers.get("deck") or path.stem
        if is_anki_export(headers) and not layout.columns:
            add_anki_rows(rows, headers, deck, incoming)
        else:
            sheet = Sheet(rows, separator, layout.columns, layout.has_header)
            _add_sheet(sheet, deck, headers.get("tags", "").split(), incoming)
        return incoming
    except QuizzerError as error:
        raise QuizzerError(f"{path}: {error}") from error


def _text(path: Path) -> str:
    with path.open("rb") as file:
        if kind := _BINARY.get(file.read(4)):
            raise QuizzerError(f"This is {kind}, not delimited text. Save it as CSV.")
    text = re.sub(r"\r+\n|\r", "\n", read_text(path)).lstrip("\ufeff").rstrip("\x1a\0")
    if not text.strip():
        raise QuizzerError("The file is empty.")
    return text


def _add_sheet(sheet: Sheet, deck: str, tags: list[str], incoming: Incoming) -> None:
    incoming.warnings += sheet.warnings
    is_ours = "kind" in sheet.columns
    fronts: Counter[tuple[str, str]] = Counter()
    for where, cell in sheet.records(incoming.skipped):
        note = _own_note(where, cell) if is_ours else _foreign_note(where, cell)
        name, its_deck = note.id, note.deck or deck
        if not EXPLICIT_ID.fullmatch(name):  # from the front, so that a new back is an update
            fronts[key := (its_deck, " ".join(note.front.split()))] += 1
            name = "row-" + blake2b(repr((key, fronts[key])).encode(), digest_size=6).hexdigest()
        if note.front and (note.back or note.kind is CardKind.CLOZE):
            incoming.notes.append(replace(note, id=name, deck=its_deck, tags=(*tags, *note.tags)))
        else:
            incoming.skipped.append(
                Remark(where, f"It has no {'back' if note.front else 'front'}.")
            )


def _foreign_note(where: str, cell: dict[str, str]) -> Note:
    front, back = (markdown(t) if _TAG.search(t) else t for t in (cell["front"], cell["back"]))
    kind = CardKind.CLOZE if re.search(r"\{\{c\d+::", front) else CardKind.BASIC
    tags = cell.get("tags", "")
    listed = _listed(tags, "[,;]" if "," in tags or ";" in tags else r"\s")
    return Note(
        "", where, cell.get("deck", ""), kind, front, back, listed, (), cell.get("topic", "")
    )


def _own_note(where: str, guarded: dict[str, str]) -> Note:
    cell = defaultdict(str, {role: unguarded(text) for role, text in guarded.items()})
    kinds = {"cloze": CardKind.CLOZE, "term": CardKind.TERM}
    links = (link.partition(":") for link in _listed(cell["links"], ";"))
    return Note(
        cell["id"],
        where,
        cell["deck"],
        kinds.get(cell["kind"].lower(), CardKind.BASIC),
        cell["front"],
        cell["back"],
        tags=_listed(cell["tags"], "[,;]"),
        aliases=_listed(cell["also"], ";"),
        topic=cell["topic"],
        typed_answer=cell["typed"],
        family=cell["family"],
        links=tuple((key, value.strip()) for key, _, value in links),
    )


def _listed(text: str, separators: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(separators, text)))) if text else ()
