"""Running counts of answers and passes, so that statistics need not read the whole log.

The log only grows, so the counts catch up by reading the rows added since last time. A trigger
would do the same, but would slow every row of an import.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Table,
    UnaryExpression,
    custom_op,
    delete,
    func,
    literal_column,
    select,
)
from sqlalchemy.dialects.sqlite import Insert, insert

from quizzer.scheduling import sm2
from quizzer.scheduling.events import Event, EventKind, in_effect
from quizzer.store.log import _event
from quizzer.store.schema import card_tallies, day_tallies, events, tallied

_ROW: ColumnElement[int] = literal_column("events.rowid", Integer)
_TALLIES = {"day": day_tallies, "card_id": card_tallies}


def is_behind(connection: Connection) -> bool:
    return _rows_tallied(connection) < _rows_logged(connection)


def catch_up(connection: Connection) -> None:
    """Needs a writing connection."""
    done = _rows_tallied(connection)
    targets = select(events.c.target).where(events.c.target.is_not(None)).correlate(None)
    correcting = events.c.target.is_not(None) | events.c.id.in_(targets)
    corrected = select(events.c.card_id).where(done < _ROW, correcting).correlate(None)

    # Where nothing was undone or overruled, the new answers count at face value.
    plain = done < _ROW, events.c.kind == EventKind.ANSWER, events.c.card_id.not_in(corrected)
    passes = func.count().filter(events.c.grade >= sm2.HARD)
    for key, table in _TALLIES.items():
        group = unindexed(events.c[key])
        counts = select(group, func.count(), passes).where(*plain).group_by(group)
        connection.execute(_adding(table).from_select(table.c.keys(), counts))

    # Elsewhere, the card's history is counted with and without its new events.
    rows = connection.execute(select(events).where(events.c.card_id.in_(corrected)))
    after = [_event(row) for row in rows]
    if after:
        new = set(connection.scalars(select(events.c.id).where(done < _ROW)))
        before = [event for event in after if event.id not in new]
        _add_difference(connection, _answers(before), _answers(after))

    connection.execute(delete(tallied))
    connection.execute(insert(tallied), {"last_row": _rows_logged(connection)})


def unindexed(column: ColumnElement[Any]) -> ColumnElement[Any]:
    """Keeps SQLite from walking this column's index where reading the table in order is faster."""
    return UnaryExpression(column, operator=custom_op("+"), type_=column.type)


def _add_difference(connection: Connection, before: list[Event], after: list[Event]) -> None:
    for key, table in _TALLIES.items():
        answers, passes = Counter[object](), Counter[object]()
        for sign, counted in ((-1, before), (1, after)):
            for answer in counted:
                answers[getattr(answer, key)] += sign
                passes[getattr(answer, key)] += sign * sm2.passes(answer.grade or 0)
        if rows := [{key: k, "answers": answers[k], "passes": passes[k]} for k in answers]:
            connection.execute(_adding(table), rows)


def _answers(log: Iterable[Event]) -> list[Event]:
    return [event for event in in_effect(log) if event.kind is EventKind.ANSWER]


def _adding(table: Table) -> Insert:
    adding = insert(table)
    sums = {name: table.c[name] + adding.excluded[name] for name in ("answers", "passes")}
    return adding.on_conflict_do_update(index_elements=table.primary_key, set_=sums)


def _rows_tallied(connection: Connection) -> int:
    return connection.scalar(select(tallied.c.last_row)) or 0


def _rows_logged(connection: Connection) -> int:
    return connection.scalar(select(func.max(_ROW)).select_from(events)) or 0
