"""The log, and the table of states that is written in step with it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby, islice

from sqlalchemy import Connection, bindparam, exists, func, select, update

from quizzer.scheduling.events import Activity, Event, EventKind, in_effect
from quizzer.scheduling.state import LONGEST_ANSWER_SECONDS, State, replay
from quizzer.store.database import Database
from quizzer.store.rows import event_from, event_row, insert_rows, state_row, unconverted
from quizzer.store.schema import cards, events, states

_BATCH = 10_000
EVENTS = select(*unconverted(events.c))
_HISTORY = EVENTS.where(events.c.card_id == bindparam("card")).order_by(events.c.at, events.c.id)
IS_NEW = ~exists().where(states.c.card_id == cards.c.id, states.c.due.is_not(None))
_NOTE_STARTS = (
    update(cards)
    .where(cards.c.id.in_(bindparam("ids", expanding=True)), cards.c.is_new != IS_NEW)
    .values(is_new=IS_NEW)
)
_undo = events.alias("undo")
_STANDING_ANSWER = (events.c.kind == EventKind.ANSWER) & ~exists().where(
    _undo.c.target == events.c.id, _undo.c.kind == EventKind.UNDO
)


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.has_grown = False  # by this process

    def append(self, event: Event) -> State:
        """Returns only once the event and the card's new state are on disk."""
        with self._database.writing() as connection:
            history = _history(connection, event.card_id)
            if history and history[-1].at >= event.at:  # the clock has been set back
                event = replace(event, at=history[-1].at + 1)
            state = replay([*history, event])
            insert_rows(connection, events, [event_row(event)])
            _save_states(connection, {event.card_id: state})
        self.has_grown = True
        return state

    def merge(self, incoming: Iterable[Event]) -> int:
        """Adds the events that are not here yet, in any order, and returns how many."""
        added = 0
        with self._database.writing_in_bulk() as connection:
            stream = iter(incoming)
            while batch := list(islice(stream, _BATCH)):
                added += _merge(connection, batch)
        self.has_grown |= bool(added)
        return added

    def by_card(self) -> Iterator[tuple[str, list[Event]]]:
        """The whole log, a card at a time."""
        with self._database.reading() as connection:
            yield from by_card(connection)

    def history(self, card_id: str) -> list[Event]:
        with self._database.reading() as connection:
            return _history(connection, card_id)

    def histories(self, card_ids: Sequence[str]) -> dict[str, list[Event]]:
        with self._database.reading() as connection:
            return _histories(connection, card_ids)

    def seconds_on(self, day: date) -> float:
        seconds = func.total(func.min(events.c.seconds, LONGEST_ANSWER_SECONDS))
        with self._database.reading() as connection:
            query = select(seconds).where(events.c.day == day, _STANDING_ANSWER)
            return float(connection.execute(query).scalar_one())

    def in_sittings(self, activity: Activity) -> list[Event]:
        """The answers of every scored round of this activity, oldest first, with final grades."""
        answers = EVENTS.where(events.c.sitting.is_not(None), events.c.activity == activity)
        corrections = EVENTS.where(events.c.target.in_(answers.with_only_columns(events.c.id)))
        with self._database.reading() as connection:
            return in_effect(map(event_from, connection.execute(answers.union_all(corrections))))

    def count_in_sitting(self, sitting: str) -> int:
        with self._database.reading() as connection:
            counting = select(func.count()).where(events.c.sitting == sitting)
            return int(connection.execute(counting).scalar_one())

    def streak(self, today: date) -> int:
        """Days running with an answer. Today does not break it until today is over."""
        answer_on = select(events.c.id).where(events.c.day == bindparam("day"), _STANDING_ANSWER)
        with self._database.reading() as connection:

            def studied(days_ago: int) -> bool:
                day = today - timedelta(days=days_ago)
                return connection.scalar(answer_on.limit(1), {"day": day}) is not None

            earlier_days = 0
            while studied(earlier_days + 1):
                earlier_days += 1
            return earlier_days + studied(0)


def by_card(connection: Connection) -> Iterator[tuple[str, list[Event]]]:
    log = map(event_from, connection.execute(EVENTS.order_by(events.c.card_id)))
    for card_id, history in groupby(log, lambda event: event.card_id):
        yield card_id, list(history)


def _history(connection: Connection, card_id: str) -> list[Event]:
    return [event_from(row) for row in connection.execute(_HISTORY, {"card": card_id})]


def _histories(connection: Connection, card_ids: Sequence[str]) -> dict[str, list[Event]]:
    found = defaultdict(list)
    for event in map(event_from, connection.execute(EVENTS.where(events.c.card_id.in_(card_ids)))):
        found[event.card_id].append(event)
    return found


def _merge(connection: Connection, batch: list[Event]) -> int:
    touched = list({event.card_id for event in batch})
    histories = _histories(connection, touched)
    known = {event.id for history in histories.values() for event in history}
    fresh = [event for event in batch if event.id not in known]
    added = insert_rows(connection, events, list(map(event_row, fresh)), "OR IGNORE")
    if added == len(fresh):
        for event in fresh:
            histories[event.card_id].append(event)
    else:  # an id came twice, and only the table knows which was kept
        histories = _histories(connection, touched)
    if added:
        _save_states(connection, {name: replay(history) for name, history in histories.items()})
    return added


def _save_states(connection: Connection, by_id: Mapping[str, State]) -> None:
    insert_rows(connection, states, [state_row(*each) for each in by_id.items()], "OR REPLACE")
    connection.execute(_NOTE_STARTS, {"ids": list(by_id)})
