"""What the planner needs to know, read from the learner's collection."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from statistics import median

from quizzer.card import Card, CardKind
from quizzer.collection import Collection
from quizzer.collection.decks_off import in_study
from quizzer.errors import QuizzerError
from quizzer.scheduling.recall import memory_after
from quizzer.store import Entry
from quizzer.study.agenda import MOST_DAYS
from quizzer.study.interview.record import past_mocks
from quizzer.study.new_cards import unseen_cards
from quizzer.study.pace import FLASHCARD_SECONDS
from quizzer.study.plan.planner import Item, Terms
from quizzer.study.syllabus import Syllabus

MOST_CARDS = 2000  # of the started cards, and of the unseen
# Answer times leave out reading the solution and repeating a miss.
_OVERHEAD = 1.25
_LONGEST_MOCK, _SHORTEST_MOCK = 30, 10


def set_plan(collection: Collection, typed_date: str | None, minutes: int | None) -> None:
    if typed_date is not None:
        collection.remember("interview_date", _read_date(typed_date, collection.today))
    if minutes is not None:
        collection.remember("plan_minutes", minutes)


def terms_of(collection: Collection) -> Terms | None:
    """None without an interview in the year to come."""
    today, interview = collection.today, collection.settings.interview_date
    if interview is None or not 0 <= (interview - today).days <= MOST_DAYS:
        return None
    minutes = collection.settings.plan_minutes
    spent = collection.store.log.seconds_on(today) * _OVERHEAD
    terms = Terms(today, interview, minutes, spent)
    last_mock = max((mock.day for mock in past_mocks(collection)), default=date.min)
    return replace(terms, mocks=_mock_days(terms, last_mock))


def items_of(collection: Collection) -> list[Item]:
    """The started cards due soonest, then the unseen in the order that the review would take."""
    store, selection = collection.store, in_study(collection)
    started = store.cards.started(selection, MOST_CARDS)
    unseen = islice(unseen_cards(Syllabus(collection, selection), selection), MOST_CARDS)
    histories = store.log.histories([entry.card.id for entry in started])
    speeds = _speeds(started)
    return [
        Item(
            card.id,
            card.topic,
            _OVERHEAD * max(1.0, state.pace or _par(card) * speeds.get(card.kind, 1)),
            state,
            memory_after(histories.get(card.id, ())),
            card.family,
            card.prerequisites,
        )
        for card, state in ((entry.card, entry.state) for entry in [*started, *unseen])
    ]


def _read_date(typed: str, today: date) -> date:
    try:
        year, month, day = re.split(r"[-/.]", typed.strip())
        when = date(int(year) if len(year) == 4 else 0, int(month), int(day))
    except (ValueError, OverflowError):
        example = today + timedelta(weeks=2)
        raise QuizzerError(
            f"Cannot read {typed[:40]!r} as a date. Write year, month and day, such as {example}."
        ) from None
    if when < today:
        raise QuizzerError(f"{when} is in the past. Give a date from {today} on.")
    if (when - today).days > MOST_DAYS:
        raise QuizzerError(f"{when} is over a year away. The daily review will serve until then.")
    return when


def _mock_days(terms: Terms, last_mock: date) -> dict[date, int]:
    """Every fifth day of the last fortnight and weekly before, ending two days ahead."""
    minutes = min(_LONGEST_MOCK, terms.minutes * 2 // 3 // 5 * 5)
    mocks = {}
    for day in terms.days:
        ahead = (terms.interview - day).days
        wanted = ahead % 5 == 2 if ahead <= 14 else ahead % 7 == 0
        fits = terms.room(day) >= minutes * 60 and minutes >= _SHORTEST_MOCK
        if wanted and fits and (day - last_mock).days >= 2:
            mocks[day] = minutes
    if not mocks and minutes >= _SHORTEST_MOCK and (terms.today - last_mock).days > 5:
        # The last was missed, or the date is very near.
        late = [day for day in terms.days if day < terms.interview]
        mocks = {day: minutes for day in late[-1:] if terms.room(day) >= minutes * 60}
    return mocks


def _par(card: Card) -> float:
    return card.par_seconds or FLASHCARD_SECONDS


def _speeds(started: list[Entry]) -> dict[CardKind, float]:
    """The learner's usual time over par, for each kind of card."""
    ratios = defaultdict(list)
    for entry in started:
        if entry.state.pace:
            ratios[entry.card.kind].append(entry.state.pace / _par(entry.card))
    return {kind: median(each) for kind, each in ratios.items() if len(each) >= 3}
