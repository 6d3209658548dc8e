"""Settles between two machines' versions of a file, in the same way whichever is the local one."""

import re
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import tomlkit

from quizzer.card import Card
from quizzer.cards.deck import parse_deck
from quizzer.cards.files import decoded
from quizzer.cards.identity import identify
from quizzer.errors import QuizzerError
from quizzer.settings import canonical
from quizzer.store import Wording
from quizzer.transfer.formats.jsonl import SETTINGS, File


@dataclass(frozen=True)
class Settled:
    kept: File
    lost: File | None = None  # the older version, when each machine had changed the file
    rescued: File | None = None  # a deck of the cards that only the older version had


def settle(one: File, other: File) -> Settled:
    older, newer = sorted([one, other], key=lambda file: (file.modified, file.digest))
    if newer.digest in older.earlier and older.digest not in newer.earlier:
        older, newer = newer, older  # a clock was wrong
    if older.digest == newer.digest:
        return Settled(replace(one, earlier=one.earlier | other.earlier))
    kept = replace(newer, earlier=one.earlier | other.earlier | {older.digest})
    if older.digest in newer.earlier:
        return Settled(kept)
    if kept.path == SETTINGS:
        both = _both_settings(kept.content, older.content)
        return Settled(replace(kept, content=both, earlier=kept.earlier | {newer.digest}), older)
    return Settled(kept, older, _rescued(older, newer))


def overruled(ours: File, theirs: File, now: int) -> Settled:
    """Takes their version, as one that also replaces ours on any other machine."""
    earlier = ours.earlier | theirs.earlier | {ours.digest}
    return Settled(replace(theirs, earlier=earlier, modified=max(now, ours.modified + 1)))


def cards_lost(older: File, newer: File) -> list[Card]:
    """Lists the cards of one version that the other has in no form, not even edited."""
    cards = cards_in(older)
    before = [Wording(c.id, c.id, c.kind, c.front, c.back, c.path, c.line, 0) for c in cards]
    continued = set(identify(cards_in(newer), before, [], set(), {card.id for card in cards}).ids)
    return [card for card in cards if card.id not in continued]


def cards_in(file: File) -> tuple[Card, ...]:
    try:
        is_deck = file.path.startswith("decks/") and file.path.lower().endswith(".md")
        return parse_deck(decoded(file.content), Path(file.path)).cards if is_deck else ()
    except QuizzerError:  # not text: `check` will say so
        return ()


def _both_settings(newer: bytes, older: bytes) -> bytes:
    settings = tomlkit.parse(newer)
    for key, value in tomlkit.parse(older).items():
        if canonical(key) not in map(canonical, settings):
            settings[key] = value
    return tomlkit.dumps(settings).encode()


def _rescued(older: File, newer: File) -> File | None:
    cards, lost = cards_in(older), {card.id for card in cards_lost(older, newer)}
    missing = {card.line for card in cards} - {card.line for card in cards if card.id not in lost}
    if not missing:
        return None
    lines = re.split(r"\r\n|\r|\n", decoded(older.content))
    starts = {card.line: _start_of_note(lines, card.line - 1) for card in cards}
    ends = [*list(starts.values())[1:], len(lines)]
    first = next(card for card in cards if card.line in missing)
    shared = [tag for tag in first.tags if all(tag in card.tags for card in cards)]
    header = tomlkit.dumps({"name": first.deck, "topic": first.topic, "tags": shared})
    notes = (
        "\n".join(lines[start:end]).strip()
        for (line, start), end in zip(starts.items(), ends, strict=True)
        if line in missing
    )
    text = "\n\n".join([f"---\n{header}---", *notes]) + "\n"
    path = PurePosixPath(older.path)
    return File(
        str(path.with_stem(f"{path.stem} {older.digest[:8]}")), older.modified, text.encode()
    )


def _start_of_note(lines: list[str], marker: int) -> int:
    """Comments belong to the note below when a blank line is above them."""
    start = marker
    while start and lines[start - 1].lstrip().startswith("<!--"):
        start -= 1
    return start if not start or not lines[start - 1].strip() else marker
