"""Looks cards up, each with its state."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, func, literal_column, select

from quizzer.card import Card, CardKind
from quizzer.scheduling.state import State
from quizzer.store.database import Database
from quizzer.store.schema import cards, states

_Query = Select[*tuple[Any, ...]]

_CARD_FIELDS = [field.name for field in fields(Card)]
_STATE_FIELDS = [field.name for field in fields(State)]
_ENTRIES = select(
    *(cards.c[name] for name in _CARD_FIELDS), *(states.c[name] for name in _STATE_FIELDS)
).outerjoin_from(cards, states, states.c.card_id == cards.c.id)
_INDEXED_ORDER: ColumnElement[int] = literal_column("cards.rowid")


@dataclass(frozen=True)
class Entry:
    card: Card
    state: State


@dataclass(frozen=True)
class Selection:
    """Narrows the cards. A field left empty lets all through."""

    deck: str = ""
    topic: str = ""
    text: str = ""


class Finder:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, card_id: str) -> Entry | None:
        return next(iter(self._all(_ENTRIES.where(cards.c.id == card_id))), None)

    def search(self, selection: Selection) -> list[Entry]:
        return self._all(_selected(selection).order_by(cards.c.deck, _INDEXED_ORDER))

    def of_kind(self, kind: CardKind, selection: Selection | None = None) -> list[Entry]:
        query = _selected(selection or Selection()).where(cards.c.kind == kind)
        return self._all(query.order_by(_INDEXED_ORDER))

    def ids(self) -> list[str]:
        return self._distinct(cards.c.id)

    def decks(self) -> list[str]:
        return self._distinct(cards.c.deck)

    def topics(self) -> list[str]:
        return self._distinct(cards.c.topic)

    def graded_on(self, day: date) -> list[Entry]:
        return self._all(_ENTRIES.where(states.c.graded_on == day))

    def repeats(self, day: date, selection: Selection) -> list[Entry]:
        owed = (states.c.graded_on == day) & (states.c.repeat_on == day)
        return self._all(_active(day, selection).where(owed))

    def due(self, day: date, selection: Selection) -> Iterator[Entry]:
        """Most overdue first, relative to the interval."""
        lateness = (func.julianday(day) - func.julianday(states.c.due)) / states.c.interval
        with self._database.reading() as connection:
            yield from map(
                _entry, connection.execute(_due(day, selection).order_by(lateness.desc()))
            )

    def count_due(self, day: date, selection: Selection) -> int:
        with self._database.reading() as connection:
            counting = _due(day, selection).with_only_columns(func.count())
            return int(connection.execute(counting).scalar_one())

    def new(self, day: date, selection: Selection, limit: int) -> list[Entry]:
        """The first card of each file, then the second of each, and so on."""
        unstarted = _active(day, selection).where(states.c.due.is_(None))
        return self._all(unstarted.order_by(cards.c.position, _INDEXED_ORDER).limit(limit))

    def missed_while_new(self, day: date, selection: Selection) -> list[Entry]:
        missed = states.c.due.is_(None) & states.c.missed_at.is_not(None)
        return self._all(_active(day, selection).where(missed).order_by(states.c.missed_at.desc()))

    def _all(self, query: _Query) -> list[Entry]:
        with self._database.reading() as connection:
            return [_entry(row) for row in connection.execute(query)]

    def _distinct(self, column: ColumnElement[str]) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(select(column).distinct().order_by(column)))


def _selected(selection: Selection) -> _Query:
    query = _ENTRIES
    if selection.deck:
        query = query.where(cards.c.deck == selection.deck)
    if selection.topic:
        query = query.where(cards.c.topic == selection.topic)
    for word in selection.text.casefold().split():
        query = query.where(func.instr(cards.c.search_text, word) > 0)
    return query


def _active(day: date, selection: Selection) -> _Query:
    return _selected(selection).where(
        states.c.suspended.is_not(True), states.c.skipped_on.is_distinct_from(day)
    )


def _due(day: date, selection: Selection) -> _Query:
    return _active(day, selection).where(states.c.due <= day, states.c.graded_on != day)


def _entry(row: Row[*tuple[Any, ...]]) -> Entry:
    values = row._asdict()
    card = {name: values[name] for name in _CARD_FIELDS}
    card |= {name: tuple(card[name]) for name in ("tags", "aliases", "prerequisites")}
    state = {} if row.ease is None else {name: values[name] for name in _STATE_FIELDS}
    card["kind"] = CardKind(row.kind)
    return Entry(Card(**card), State(**state))
