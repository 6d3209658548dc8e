"""A note as a block of a deck file, which reads back as the cards that were meant."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path

from quizzer.card import Card, CardKind
from quizzer.cards.cloze import clozes
from quizzer.cards.deck import UNSEEN, parse_deck
from quizzer.cards.front_matter import split_tags
from quizzer.cards.lines import MARKER, MAX_CARD_CHARACTERS
from quizzer.cards.notes import LINKS
from quizzer.errors import QuizzerError
from quizzer.transfer.formats.incoming import Note

_STAMP = re.compile(r"<!--\s*imported:\s*(\w+)( as text)?\s*-->")
_DECK_SYNTAX = re.compile(r"\$\$|```|~~~|<!--|Key point")
_FENCED = re.compile(r"(?ms)^(`{3,}|~{3,})[^`\n]*\n.*?^\1[ \t]*$")
_BREAK = re.compile(r"(?m)^([ \t]*)(?=#{1,6}(?:\s|$)|-{3,}[ \t]*$)")
_UNSEEN = re.compile(f"[{UNSEEN}]")
_MARKERS = {CardKind.BASIC: ("Q", "A"), CardKind.CLOZE: ("C", "Extra"), CardKind.TERM: ("T", "D")}


@dataclass(frozen=True)
class Block:
    text: str
    cards: tuple[Card, ...]
    stamp: str


def block_of(note: Note) -> Block:
    """Its last line holds the id, and a stamp by which a later import can tell an edit."""
    if note.tags and (tags := split_tags(map(_in_comment, note.tags))) != note.tags:
        note = replace(note, tags=tags)
    text, cards = _written(note)
    stamp = stamp_of(cards)
    return Block(f"{text} <!-- imported: {stamp}{' as text' * note.is_guessed} -->\n", cards, stamp)


def stamp_of(cards: Iterable[Card]) -> str:
    faces = sorted((c.front.split(), c.back.split(), sorted(c.tags), c.aliases) for c in cards)
    return blake2b(repr(faces).encode(errors="replace"), digest_size=4).hexdigest()


def stamp_in(text: str) -> str | None:
    return found[1] if (found := _STAMP.search(text)) else None


def was_guessed(text: str) -> bool:
    return bool((found := _STAMP.search(text)) and found[2])


def _written(note: Note) -> tuple[str, tuple[Card, ...]]:
    typed = (_in_comment(note.typed_answer),) if note.typed_answer.strip() else ()
    sides = [_tidy(note.front), _tidy(note.back)]
    if max(map(len, sides)) > MAX_CARD_CHARACTERS:
        raise QuizzerError(f"A side is over {MAX_CARD_CHARACTERS:,} characters.")
    if note.kind is CardKind.BASIC and all(_is_plain(side) for side in sides):
        card = Card(note.id, note.kind, "", "", sides[0], sides[1], note.tags, aliases=typed)
        return _text(note, sides, typed), (card,)  # most cards, and not worth reading back
    reason = "It cannot be written as a card."
    for attempt in _escapes(sides):
        text = _text(note, attempt, typed)
        # A card after it shows up a block or comment that is left open.
        deck = parse_deck(f"{text}\n\nQ: $$x$$\nA: ```\ny\n```\n", Path("import.md"))
        cards = deck.cards[:-1]
        if not deck.faults and _holds(cards, note, attempt):
            return text, cards
        reason = deck.faults[0].message if deck.faults else reason
    raise QuizzerError(reason)


def _is_plain(side: str) -> bool:
    return side.isprintable() and side[:1] not in ":" and not _DECK_SYNTAX.search(side)


def _text(note: Note, sides: list[str], typed: tuple[str, ...]) -> str:
    first, second = _MARKERS[note.kind]
    lines = [f"{first}: {sides[0]}"]
    if note.aliases and note.kind is CardKind.TERM:
        lines.append(f"Also: {', '.join(map(_in_comment, note.aliases))}")
    if sides[1] or note.kind is not CardKind.CLOZE:
        lines.append(f"{second}: {sides[1]}")
    settings = {
        "type": "".join(typed),
        "topic": _in_comment(note.topic),
        "tags": ", ".join(note.tags),
        "family": _in_comment(note.family),
    }
    links = [(key, _in_comment(value)) for key, value in note.links if key in LINKS]
    lines += (f"<!-- {key}: {value} -->" for key, value in [*settings.items(), *links] if value)
    return "\n".join([*lines, f"<!-- id: {note.id} -->"])


def _holds(cards: tuple[Card, ...], note: Note, sides: list[str]) -> bool:
    if not cards or any(card.id.partition("/")[0] != note.id for card in cards):
        return False
    if note.kind is CardKind.CLOZE:
        fronts = [cloze.front for cloze in clozes(sides[0])[1]]
        return fronts == [card.front for card in cards] and cards[0].back.endswith(sides[1])
    return [cards[-1].front, cards[-1].back] == sides


def _escapes(sides: list[str]) -> Iterator[list[str]]:
    """As it is, then with ever more of what looks like deck syntax turned into plain text."""
    yield sides
    yield [_outside_code(side) for side in sides]
    yield [_disarmed(re.sub(r"\$\$|`{3,}|~{3,}", _each_escaped, side)) for side in sides]


def _outside_code(side: str) -> str:
    pieces, start = [], 0
    for fence in _FENCED.finditer(side):
        pieces += [_disarmed(side[start : fence.start()]), fence[0]]
        start = fence.end()
    return "".join([*pieces, _disarmed(side[start:])])


def _disarmed(text: str) -> str:
    lines = (_disarmed_marker(line) for line in _BREAK.sub(r"\1\\", text).split("\n"))
    return "\n".join(lines).replace("<!--", r"<\!--")


def _disarmed_marker(line: str) -> str:
    if MARKER.match(line) or line.startswith(":"):
        return re.sub("[:：]", r"\\:", line, count=1)
    return line


def _each_escaped(found: re.Match[str]) -> str:
    return "".join(f"\\{character}" for character in found[0])


def _tidy(side: str) -> str:
    """Less the differences that the deck reader drops."""
    if side.isascii() and side.isprintable():
        return side.strip()
    if not side.isascii():
        side = unicodedata.normalize("NFC", re.sub("[\u00a0\u202f]", " ", side))
        side = side.encode(errors="replace").decode()
    side = _UNSEEN.sub("", side).strip()
    return "\n".join(map(str.rstrip, side.splitlines()))


def _in_comment(text: str) -> str:
    if not text or text.isidentifier():
        return text
    return " ".join(_tidy(text).split()).replace("-->", "→").replace("<!--", "<!-")
