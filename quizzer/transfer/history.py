"""Converts between another program's record of a card and the events of the log."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from hashlib import blake2b

from quizzer.scheduling.days import DayOf
from quizzer.scheduling.events import Activity, Event, EventKind, in_effect
from quizzer.scheduling.state import State
from quizzer.transfer.formats.incoming import History, PastAnswer, Schedule


def history_of(state: State, log: Sequence[Event]) -> History:
    answers = [
        PastAnswer(event.at, event.grade, event.seconds)
        for event in in_effect(log)
        if event.kind is EventKind.ANSWER and event.grade is not None
    ]
    figures = state.interval, state.ease, state.passes_running, state.lapses
    return History(answers, Schedule(state.due, *figures) if state.due else None, state.suspended)


def news_in(history: History, log: Sequence[Event]) -> History:
    """Leaves out the answers that were first given here and have come back in an export."""
    ours = {e.at // 1_000_000 for e in log if e.activity not in (None, Activity.IMPORT)}
    answers = [answer for answer in history.answers if answer.at // 1_000_000 not in ours]
    is_stale = history.answers and history.answers[-1] not in answers[-1:]
    return replace(history, answers=answers, schedule=None if is_stale else history.schedule)


def events_of(card_id: str, history: History, now: int, day_of: DayOf) -> Iterator[Event]:
    """Each event's id follows from its content, so importing again adds only what is new."""
    name = blake2b(card_id.encode(), digest_size=8).hexdigest()
    last = 0
    for at, grade, seconds in history.answers:
        event_id = f"{name}{at:016x}"
        at = min(at, now)  # a later answer here must come after it
        last = max(last, at)
        yield Event(
            event_id, card_id, EventKind.ANSWER, at, day_of(at), Activity.IMPORT, grade, seconds
        )
    if schedule := history.schedule:
        # SM-2 would not reach the same dates from those answers, so the result is taken as given.
        graded_on = schedule.due - timedelta(days=schedule.interval)
        last = last or min(now, round(datetime.combine(graded_on, time(), UTC).timestamp() * 1e6))
        detail = vars(schedule) | {"due": schedule.due.isoformat()}
        content = repr(([answer.at for answer in history.answers[-1:]], detail))
        event_id = name + blake2b(content.encode(), digest_size=8).hexdigest()
        yield Event(event_id, card_id, EventKind.ADOPT, last + 1, day_of(last), detail=detail)
    if history.suspended:
        yield Event(f"{name}suspended", card_id, EventKind.SUSPEND, last + 2, day_of(last))
