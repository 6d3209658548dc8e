"""Converts one Anki note to one or more of quizzer's notes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b

from quizzer.card import CardKind
from quizzer.cards.cloze import clozes
from quizzer.errors import QuizzerError
from quizzer.transfer.formats.anki.markup import markdown, plain_text
from quizzer.transfer.formats.anki.own_notes import OWN_GUID, anki_tags, own_note
from quizzer.transfer.formats.anki.tables import NoteType, Template
from quizzer.transfer.formats.anki.templates import fill
from quizzer.transfer.formats.incoming import History, TransferNote

NOTHING = "(nothing that a terminal can show)"
_ANSWER_RULE = re.compile(r"(?i)<hr[^>]*id=.?answer[^>]*>")
_SHARED_SPAN = re.compile(r"(?s)\{\{c(\d+),([\d,]+)::(.*?)\}\}")
_SPAN = re.compile(r"(?s)\{\{c(\d+)::(.*?)(?:::(.*?))?\}\}")
_BEYOND_A_TERMINAL = {
    "an image": re.compile(r"(?i)<(img|svg|canvas)\b"),
    "sound or video": re.compile(r"(?i)\[sound:|<(audio|video)\b|\[anki:tts|\{\{tts"),
    "a script": re.compile(r"(?i)<script\b"),
}


@dataclass(frozen=True)
class AnkiCard:
    deck: str
    history: History


@dataclass(frozen=True)
class AnkiNote:
    guid: str
    note_type: NoteType
    values: list[str]
    tags: tuple[str, ...]
    cards: Mapping[int, AnkiCard]  # keyed by template, or by cloze number minus one

    @property
    def id(self) -> str:
        return "anki-" + blake2b(self.guid.encode(errors="replace"), digest_size=6).hexdigest()

    def where(self) -> str:
        deck = next(iter(self.cards.values())).deck
        return f'{deck}: "{plain_text(self.values[0][:300])[:40]}"'

    def beyond_a_terminal(self) -> list[str]:
        faces = "".join(t.question + t.answer for t in self.note_type.templates.values())
        found = _beyond_a_terminal(faces) | _beyond_a_terminal("".join(self.values))
        return [what for what in _BEYOND_A_TERMINAL if what in found]

    def convert(self, where: str) -> Iterator[TransferNote]:
        if self.guid.startswith(OWN_GUID) and (own := own_note(self.values)):
            deck = next(iter(self.cards.values())).deck
            tags = own.tags if set(anki_tags(own.tags)) == set(self.tags) else self.tags
            yield replace(own, where=where, deck=deck, tags=tags, histories=self._histories())
        elif self.note_type.is_cloze:
            yield from self._cloze(where)
        else:
            for place, card in self.cards.items():
                template = self.note_type.templates.get(place)
                front, back, typed = self._sides(template, card) if template else ("", "", "")
                yield self._basic(where, place, front, back, typed)

    def _histories(self) -> dict[int, History]:
        return {place: card.history for place, card in self.cards.items()}

    def _sides(self, template: Template, card: AnkiCard) -> tuple[str, str, str]:
        typed = []

        def on_front(filters: list[str], html: str) -> str:
            if "type" in filters and "cloze" not in filters:
                typed.append(plain_text(html))
            return "" if {"type", "hint"} & set(filters) else _apply_filters(filters, html)

        fields = self._fields(template, card)
        front = markdown(fill(template.question, fields, on_front))
        back = _ANSWER_RULE.split(fill(template.answer, fields, _apply_filters))[-1]
        back = _drop_front(front, markdown(back))
        if "<script" in (template.question + template.answer).lower():
            # A script may have been going to show any field.
            unshown = [t for t in map(markdown, self.values) if t not in front and t not in back]
            front = front or (unshown.pop(0) if unshown else NOTHING)
            back = back or "\n".join(unshown)
        return front, back, next(iter(typed), "")

    def _cloze(self, where: str) -> Iterator[TransferNote]:
        first = next(iter(self.cards.values()))
        text, extra, _ = self._sides(self.note_type.templates[0], first)
        while _SHARED_SPAN.search(text):
            text = _SHARED_SPAN.sub(r"{{c\1::{{c\2::\3}}}}", text)
        try:
            readable = _SPAN.search(text) and clozes(text)
        except QuizzerError:
            readable = None
        if readable:
            note = TransferNote(self.id, CardKind.CLOZE, text, extra, where=where, deck=first.deck)
            yield replace(note, tags=self.tags, histories=self._histories())
            return
        for place in self.cards:  # The cloze is unreadable, so each card becomes a basic one.
            front = _blank_spans(text, place + 1)
            back = "\n\n".join([_SPAN.sub(r"\2", text), extra])
            yield self._basic(where, place, front, back)

    def _basic(
        self, where: str, place: int, front: str, back: str, typed: str = ""
    ) -> TransferNote:
        name, card = self.id, self.cards[place]
        has_siblings = self.note_type.is_cloze or len(self.note_type.templates) > 1
        return TransferNote(
            f"{name}.{place + 1}" if place else name,
            CardKind.BASIC,
            front,
            back.strip() or NOTHING,
            self.tags,
            where=where,
            deck=card.deck,
            typed_answer=typed,
            family=name if has_siblings else "",
            histories={0: card.history},
        )

    def _fields(self, template: Template, card: AnkiCard) -> dict[str, str]:
        special = {
            "Tags": " ".join(self.tags),
            "Type": self.note_type.name,
            "Deck": card.deck,
            "Subdeck": card.deck.rpartition("::")[2],
            "Card": template.name,
        }
        return special | dict(zip(self.note_type.fields, self.values, strict=False))


@lru_cache(maxsize=64)  # for the templates, which thousands of notes share
def _beyond_a_terminal(html: str) -> set[str]:
    if not any(opener in html for opener in "<[{"):
        return set()
    return {what for what, pattern in _BEYOND_A_TERMINAL.items() if pattern.search(html)}


def _apply_filters(filters: list[str], html: str) -> str:
    if any(name.startswith("tts") for name in filters) or {"type", "cloze"} <= set(filters):
        return ""
    return html


def _drop_front(front: str, back: str) -> str:
    """Removes the front from the start of the back, where no rule separated them."""
    repeats = back.startswith(f"{front}\n") or (back == front and _SPAN.search(front))
    return back.removeprefix(front).strip() if repeats else back


def _blank_spans(text: str, number: int) -> str:
    return _SPAN.sub(lambda s: f"[{s[3] or '…'}]" if int(s[1]) == number else s[2], text)
