"""Two histories that turn out to be one card's.

A join is an event, so it travels with the log. It retires one id in favour of another. The retired
id's events are filed under the kept id, and each notes the id that it was first given under.
"""

from collections.abc import Mapping
from datetime import date
from hashlib import blake2b

from sqlalchemy import Connection, delete, select, text, update

from quizzer.scheduling.events import Event, EventKind
from quizzer.store.schema import cards, events, sources, states, wordings

_FIRST_ID = "first_card_id"
_JOINS = select(events.c.detail).where(text("kind = 'join'")).order_by(events.c.at, events.c.id)


def join_event(kept: str, retired: str, at: int, day: date) -> Event:
    """The event's id is a hash of its content, so two machines that make the same join agree."""
    name = blake2b(repr((kept, retired, at)).encode(), digest_size=16).hexdigest()
    return Event(name, kept, EventKind.JOIN, at, day, detail={"kept": kept, "retired": retired})


def successors(connection: Connection) -> dict[str, str]:
    """Maps each retired id to the id that its history has now."""
    joined_to: dict[str, str] = {}

    def present(name: str) -> str:
        while name in joined_to:
            name = joined_to[name]
        return name

    for join in connection.scalars(_JOINS):
        kept, retired = present(join["kept"]), present(join["retired"])
        if kept != retired:
            joined_to[retired] = kept
    return {name: present(name) for name in joined_to}


def refile(connection: Connection, renamed: Mapping[str, str]) -> set[str]:
    """Moves everything under a retired id to its successor. Returns the ids that gained any."""
    in_use = {
        name
        for column in (events.c.card_id, cards.c.id, wordings.c.history_id)
        for name in connection.scalars(select(column).where(column.in_(renamed)))
    }
    for retired in sorted(in_use):
        _refile_events(connection, retired, renamed[retired])
        _refile_card(connection, retired, renamed[retired])
    return {renamed[retired] for retired in in_use}


def _refile_events(connection: Connection, retired: str, kept: str) -> None:
    theirs = select(events.c.id, events.c.detail).where(events.c.card_id == retired)
    for name, detail in connection.execute(theirs).all():
        detail = {_FIRST_ID: retired} | (detail or {})
        if detail[_FIRST_ID] == kept:
            del detail[_FIRST_ID]
        refiled = update(events).values(card_id=kept, detail=detail or None)
        connection.execute(refiled.where(events.c.id == name))
    connection.execute(delete(states).where(states.c.card_id == retired))


def _refile_card(connection: Connection, retired: str, kept: str) -> None:
    theirs = update(wordings).where(wordings.c.history_id == retired).prefix_with("OR REPLACE")
    connection.execute(theirs.values(history_id=kept))
    if connection.scalar(select(cards.c.id).where(cards.c.id == kept)):
        # This home has both cards. The second is read again, and starts afresh under a new id.
        its_file = select(cards.c.path).where(cards.c.id == retired)
        connection.execute(update(sources).where(sources.c.path.in_(its_file)).values(stamp=""))
        connection.execute(delete(cards).where(cards.c.id == retired))
    else:
        connection.execute(update(cards).where(cards.c.id == retired).values(id=kept))
