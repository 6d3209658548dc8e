"""Keeps the cards table equal to the files it was read from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from quizzer.card import Card
from quizzer.store.database import Database
from quizzer.store.schema import cards, sources


@dataclass(frozen=True)
class Source:
    """What one file holds."""

    cards: tuple[Card, ...]
    faults: tuple[str, ...] = ()


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database

    def refresh(self, stamps: Mapping[str, str], read: Callable[[str], Source]) -> None:
        """Reads the files whose stamp has changed. Of two that claim an id, the first keeps it."""
        with self._database.reading() as connection:
            if _stamps(connection) == stamps:
                return
        with self._database.writing() as connection:
            indexed = _stamps(connection)
            shadowed = set(connection.scalars(select(sources.c.path).where(sources.c.shadowed)))
            current = {path for path in indexed if indexed[path] == stamps.get(path)} - shadowed
            for path in indexed.keys() - current:
                connection.execute(delete(cards).where(cards.c.path == path))
                connection.execute(delete(sources).where(sources.c.path == path))
            taken = set(connection.scalars(select(cards.c.id)))
            for path, stamp in stamps.items():
                if path not in current:
                    _add(connection, path, stamp, read(path), taken)

    def faults(self) -> list[str]:
        with self._database.reading() as connection:
            by_file = connection.scalars(select(sources.c.faults).order_by(sources.c.path))
            return [fault for faults in by_file for fault in faults]


def _stamps(connection: Connection) -> dict[str, str]:
    return {
        row.path: row.stamp for row in connection.execute(select(sources.c.path, sources.c.stamp))
    }


def _add(connection: Connection, path: str, stamp: str, source: Source, taken: set[str]) -> None:
    clashes = [_clash(connection, card) for card in source.cards if card.id in taken]
    rows = [_row(card, place) for place, card in enumerate(source.cards) if card.id not in taken]
    taken.update(card.id for card in source.cards)
    if rows:
        connection.execute(insert(cards), rows)
    faults = [*source.faults, *clashes]
    connection.execute(
        insert(sources), {"path": path, "stamp": stamp, "faults": faults, "shadowed": bool(clashes)}
    )


def _clash(connection: Connection, card: Card) -> str:
    holder = connection.execute(select(cards).where(cards.c.id == card.id)).one()
    return (
        f"{card.path}:{card.line}: left out, because the card at {holder.path}:{holder.line} "
        "has the same id or text"
    )


def _row(card: Card, position: int) -> dict[str, Any]:
    searched = (card.id, card.front, card.back, *card.tags, *card.aliases)
    return vars(card) | {"position": position, "search_text": "\n".join(searched).casefold()}
