"""Checks the database against itself."""

from dataclasses import fields

from sqlalchemy import select

from quizzer.scheduling.state import State, replay
from quizzer.store.database import Database
from quizzer.store.log import by_card
from quizzer.store.schema import states


def damage(database: Database) -> list[str]:
    """Returns the problems that SQLite's own integrity check finds."""
    with database.reading() as connection:
        found = connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars()
        return [line for line in found if line != "ok"]


def replay_log(database: Database) -> tuple[int, list[str]]:
    """Returns the number of events, and the cards whose stored state differs from their log."""
    columns = [states.c[field.name] for field in fields(State)]
    total, wrong = 0, []
    with database.reading() as connection:
        rows = connection.execute(select(states.c.card_id, *columns))
        stored = {name: State(*values) for name, *values in rows}
        for name, history in by_card(connection):
            total += len(history)
            if stored.pop(name, None) != replay(history):
                wrong.append(name)
    return total, [*wrong, *stored]
