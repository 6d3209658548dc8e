"""Remembers how cards used to be written, so that their histories can find them again."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, literal, select, update

from quizzer.card import Card, CardKind
from quizzer.errors import QuizzerError
from quizzer.store.database import Database
from quizzer.store.log import IS_NEW
from quizzer.store.schema import cards, sources, states, wordings

_PLAIN = ("kind", "front", "back", "path", "line")
_STUDIED = select(states.c.card_id)


@dataclass(frozen=True)
class Wording:
    """One way a card has been written, and where."""

    history_id: str
    written_id: str  # the explicit id or the hash that its file gave it
    kind: CardKind
    front: str
    back: str
    path: str
    line: int
    left_at: int  # microseconds since 1970, UTC; the greatest is the card's last wording

    @property
    def card(self) -> Card:
        return Card(self.written_id, self.kind, "", "", self.front, self.back)


class Wordings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, now: int) -> list[Wording]:
        """All that another home needs to join these histories to the same deck files."""
        edited = (cards.c.id != cards.c.written_id) | cards.c.id.in_(select(wordings.c.history_id))
        with self._database.reading() as connection:
            earlier = remembered(connection, wordings.c.history_id.in_(_STUDIED))
            now = after_all(earlier, now)
            return earlier + indexed(connection, edited & cards.c.id.in_(_STUDIED), now)

    def merge(self, incoming: Iterable[Wording]) -> None:
        """Call it before adding the other home's events, and refresh the index after them.

        A card that has a history here keeps it. The others are identified afresh.
        """
        if not (incoming := list(incoming)):
            return
        with self._database.writing() as connection:
            known = {(w.history_id, w.written_id): w.left_at for w in remembered(connection)}
            remember(
                connection,
                [w for w in incoming if w.left_at > known.get((w.history_id, w.written_id), -1)],
            )
            unsettled = cards.c.id.not_in(_STUDIED) & cards.c.written_id.in_(
                select(wordings.c.written_id)
            )
            files = select(cards.c.path).where(unsettled)
            connection.execute(update(sources).where(sources.c.path.in_(files)).values(stamp=""))
            connection.execute(delete(cards).where(unsettled))

    def history_id(self, written_id: str) -> str | None:
        """The id of the present card that is written with this one, or once was."""
        now = select(cards.c.id).where(cards.c.written_id == written_id)
        once = (
            select(cards.c.id)
            .join(wordings, wordings.c.history_id == cards.c.id)
            .where(wordings.c.written_id == written_id)
            .order_by(wordings.c.left_at.desc())
        )
        with self._database.reading() as connection:
            found: str | None = connection.scalar(now) or connection.scalar(once)
            return found

    def detached(self) -> list[tuple[str, int, Wording | None]]:
        """The id, reviews and last wording of each reviewed card that is in no file."""
        absent = states.c.card_id.not_in(select(cards.c.id)) & (states.c.reviews > 0)
        with self._database.reading() as connection:
            theirs = remembered(connection, wordings.c.history_id.in_(_STUDIED.where(absent)))
            last = {wording.history_id: wording for wording in theirs}
            rows = connection.execute(select(states.c.card_id, states.c.reviews).where(absent))
            return [(name, reviews, last.get(name)) for name, reviews in rows]

    def reattach(self, old: str, new: str) -> None:
        """The card `new` takes the id `old`, and so its history. No event changes."""
        with self._database.writing() as connection:
            if connection.scalar(select(cards.c.id).where(cards.c.id == old)):
                raise QuizzerError(f"The card {old} has not gone, so it keeps its history.")
            own = connection.execute(select(states).where(states.c.card_id == new)).first()
            if own and (own.reviews or own.suspended):
                raise QuizzerError(
                    f"{new} has a history of its own, which would be lost. Nothing has changed."
                )
            connection.execute(update(cards).where(cards.c.id == new).values(id=old))
            connection.execute(update(cards).where(cards.c.id == old).values(is_new=IS_NEW))
            theirs = update(wordings).where(wordings.c.history_id == new).prefix_with("OR REPLACE")
            connection.execute(theirs.values(history_id=old))


def remembered(connection: Connection, *conditions: ColumnElement[bool]) -> list[Wording]:
    query = select(wordings).where(*conditions).order_by(wordings.c.left_at)
    return [_wording(row) for row in connection.execute(query)]


def indexed(connection: Connection, condition: ColumnElement[bool], now: int) -> list[Wording]:
    """Present cards, as if they had just left."""
    columns = (cards.c.id, cards.c.written_id, *(cards.c[name] for name in _PLAIN), literal(now))
    return [_wording(row) for row in connection.execute(select(*columns).where(condition))]


def remember(connection: Connection, left: list[Wording]) -> None:
    if left:
        connection.execute(insert(wordings).prefix_with("OR REPLACE"), [vars(w) for w in left])


def after_all(earlier: list[Wording], now: int) -> int:
    """Keeps wordings in order when the clock is set back."""
    return max([now, *(wording.left_at + 1 for wording in earlier)])


def _wording(row: Row[*tuple[Any, ...]]) -> Wording:
    history_id, written_id, kind, *rest = row
    return Wording(history_id, written_id, CardKind(kind), *rest)
