"""A home and a backup from the first release open whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from quizzer.collection.check import check_collection
from quizzer.store.finder import Selection
from quizzer.study.card_history import history
from quizzer.study.interview.debrief import debrief
from quizzer.study.interview.mock import Mock
from quizzer.study.progress.measures import measure
from tests.helpers import answer_in_mock
from tests.transfer.moving import bring

STORED = Path(__file__).with_name("version_1")
KINDS = {"answer", "overrule", "undo", "skip", "suspend", "unsuspend", "reset", "adopt"}
ACTIVITIES = {"review", "rate", "practice", "drill", "interview", "import", None}
# Worked out from docs/reference/scheduling.md: reviews, interval, ease, due, suspended.
SCHEDULES = {
    "c0": (3, 15, 250, date(2026, 3, 24), False),  # Good three times
    "c1": (1, 1, 260, date(2026, 3, 10), False),  # Again, overruled to Easy
    "c2": (1, 1, 236, date(2026, 3, 10), False),  # Again undone, then Hard
    "c3": (0, 0, 250, None, False),  # skipped, suspended and unsuspended
    "c4": (0, 0, 250, None, True),
    "c5": (1, 0, 250, None, False),  # reset
    "c6": (1, 90, 230, date(2026, 4, 1), False),  # taken over from Anki
}


def load_dump(database):
    db = sqlite3.connect(database)
    db.executescript((STORED / "quizzer.sql").read_text("utf-8"))
    return closing(db)


@pytest.fixture
def stored_home(home, clock, open_collection):
    shutil.copytree(STORED / "decks", home / "decks")
    shutil.copy(STORED / "config.toml", home)
    with load_dump(home / "quizzer.db"):
        clock.advance(days=8)
    return open_collection()


@pytest.fixture
def stored_backup(clock, open_collection):
    clock.advance(days=8)
    bring(collection := open_collection(), STORED / "backup.jsonl")
    return collection


@pytest.mark.parametrize("source", ["stored_home", "stored_backup"])
def test_the_log_the_schedules_and_the_settings_are_all_there(source, request):
    collection = request.getfixturevalue(source)
    with load_dump(":memory:") as db:
        rows = db.execute("SELECT * FROM events").fetchall()
    assert ({row[2] for row in rows}, {row[5] for row in rows}) == (KINDS, ACTIVITIES)
    log = {e.id: e for _, events in collection.store.log.by_card() for e in events}
    assert len(log) == len(rows)
    for name, card, kind, at, day, activity, grade, seconds, target, sitting, detail in rows:
        e = log[name]
        assert (e.card_id, e.kind, e.at, str(e.day), e.activity) == (card, kind, at, day, activity)
        assert (e.grade, e.seconds, e.target, e.sitting) == (grade, seconds, target, sitting)
        assert e.detail == json.loads(detail or "{}")
        assert history(collection, collection.entry(card).card.id)

    for card, expected in SCHEDULES.items():
        s = collection.entry(card).state
        assert (s.reviews, s.interval, s.ease, s.due, s.suspended) == expected
    [reworded] = collection.store.cards.search(Selection(deck="Mine", text="called naïve"))
    assert (reworded.state.reviews, reworded.state.ease) == (1, 260)
    assert len(collection.store.cards.search(Selection(deck="Mine"))) == 12

    report = check_collection(collection)
    [warning] = report.faults  # the stored settings switch off a deck that this home lacks
    assert warning.message.startswith("No deck is called 'Off'.")
    assert (report.errors, report.detached) == (0, [])
    progress = measure(collection)
    undone = 1
    answers = sum(row[2] == "answer" for row in rows) - undone
    assert sum(tally.answers for tally in progress.days.values()) == answers

    chosen = collection.settings
    assert (chosen.new_per_day, chosen.due_per_day, chosen.plan_minutes) == (7, 70, 45)
    assert (str(chosen.day_starts_at), str(chosen.interview_date)) == ("03:30:00", "2026-06-01")
    assert (set(chosen.decks_off), chosen.theme) == ({"Off"}, "light")


def test_the_interrupted_mock_goes_on_to_its_debrief(stored_home, clock):
    mock = Mock.interrupted(stored_home)
    assert (len(mock.answered), mock.topic, mock.elapsed) == (1, "kernels", 18)
    while mock.question:
        answer_in_mock(mock, clock)
    assert {question.score for question in mock.answered} == {1}
    assert debrief(mock)


def test_no_bundled_card_has_lost_its_id(open_collection):
    released = (STORED / "bundled-ids.txt").read_text().split()
    assert len(released) > 800
    assert set(released) <= set(open_collection().store.cards.ids())
