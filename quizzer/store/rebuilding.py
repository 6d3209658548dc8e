"""Rebuilds the tables that only repeat what the log and the deck files say."""

from sqlalchemy import Connection

from quizzer.store import schema
from quizzer.store.database import Database
from quizzer.store.log import by_card, replay_into_states

_DERIVED = [
    schema.cards,
    schema.sources,
    schema.states,
    schema.day_tallies,
    schema.card_tallies,
    schema.tallied,
]


def is_needed(database: Database) -> bool:
    with database.reading() as connection:
        tables = set(connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars())
    return any(table.name not in tables for table in _DERIVED)


def rebuild(connection: Connection) -> None:
    """Leaves the index empty, for the next refresh to fill."""
    schema.metadata.drop_all(connection, _DERIVED)
    schema.metadata.create_all(connection, _DERIVED)
    for card_id, history in by_card(connection):
        replay_into_states(connection, {card_id: history})
