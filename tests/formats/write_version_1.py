"""Writes a home with every kind of event, and turns its database into text.

    python -m tests.formats.write_version_1 FOLDER

version_1/ came from here. It stands for what learners have stored, so never write it again.
"""

import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random

from quizzer import bundled
from quizzer.collection import Collection
from quizzer.scheduling.events import EventKind
from quizzer.settings import Home
from quizzer.study.drill import Drill
from quizzer.study.interview.mock import Mock
from quizzer.study.practice import Practice
from quizzer.study.review import Review
from quizzer.transfer.archive import export_backup
from quizzer.transfer.formats.incoming import History, PastAnswer, Schedule
from quizzer.transfer.history import events_of
from tests.helpers import FakeClock, answer_in_mock, answer_rightly, numbered_cards, write_deck

SETTINGS = """\
new_per_day = 7
due_per_day = 70
day_starts_at = "03:30"
deck_folders = []
decks_off = ["Off"]
interview_date = "2026-06-01"
plan_minutes = 45
theme = "light"
"""
DECK = f"""\
---
name = "Mine"
tags = ["kept"]
---

{numbered_cards(7)}
Q: Why is naïve Bayes caled naïve?
A: It takes the features to be independent, given the class.

C: $F_1$ is the [harmonic] mean of [precision] and recall.

T: Stump
Also: one-split tree
D: A decision tree of depth one.
"""


def review(collection):
    session = Review(collection, card_ids=["c1", "c2", "c3", "c4"])
    session.advance(), session.rate(1), session.overrule(5)
    session.advance(), session.rate(1), session.undo(), session.rate(3)
    session.advance(), session.skip()
    session.advance(), session.suspend()
    collection.record("c3", EventKind.SUSPEND)
    collection.record("c3", EventKind.UNSUSPEND)
    collection.rate("c5", 4)
    collection.record("c5", EventKind.RESET)


def bring_history(collection):
    answers = [PastAnswer(1_767_268_800_000_000, 4, 6.5)]
    theirs = History(answers, Schedule(date(2026, 4, 1), 90, 230, 2, 1))
    collection.store.log.merge(events_of("c6", theirs, collection.now, collection.day_of))


def practise(collection):
    session = Practice(collection, ["svm-margin", "bce-gradient"], first_seed=1)
    turn = session.advance()
    norm, width = turn.problem.parts
    turn.attempt.typed.update(norm=norm.shown, width=str(width.mistakes[0].answer))
    session.submit()
    session.advance().attempt.board.write("p - y")
    session.submit()


def drill(collection):
    session = Drill(collection, collection.select("Mine"))
    session.advance()
    answer_rightly(session)


def sit_mocks(collection, clock):
    """One to its end, and one left after its first answer."""
    mock = Mock.new(collection, minutes=15, topic="bayes", seed=1)
    while mock.question:
        answer_in_mock(mock, clock)
    mock.close()
    answer_in_mock(Mock.new(collection, minutes=30, topic="kernels", seed=2), clock)


def reword_a_studied_card(collection):
    [entry] = collection.store.cards.search(collection.select("Mine", text="caled"))
    collection.rate(entry.card.id, 5)
    write_deck(collection.home.folder, "mine", DECK.replace("caled", "called"))
    collection.refresh()


def dump(home):
    """Of the bundled cards only the ids are kept, and no path is this machine's."""
    with closing(sqlite3.connect(home.database)) as db:
        not_own, own = "instr(path, ?) != 1", [str(home.decks)]
        ids = db.execute(f"SELECT id FROM cards WHERE {not_own} ORDER BY id", own)
        (home.folder / "bundled-ids.txt").write_text("".join(f"{row[0]}\n" for row in ids))
        for table in ("cards", "sources"):
            db.execute(f"DELETE FROM {table} WHERE {not_own}", own)
        sql = "\n".join([*db.iterdump(), "PRAGMA user_version = 1;\n"])
    backup = (home.folder / "backup.jsonl").read_text("utf-8")
    for name, text in (("quizzer.sql", sql), ("backup.jsonl", backup)):
        moved = text.replace(str(home.folder), "/old").replace(str(bundled.DECKS.parent), "/lib")
        (home.folder / name).write_text(moved, "utf-8")
    home.database.unlink()
    shutil.rmtree(home.folder / "backups", ignore_errors=True)


def write(folder):
    home, clock = Home(folder), FakeClock()
    write_deck(folder, "mine", DECK)
    home.config.write_text(SETTINGS)
    with Collection(home, clock, Random(0)) as collection:
        for days_later in (0, 1, 6):
            clock.advance(days=days_later)
            collection.rate("c0", 4)
        for activity in (review, bring_history, practise, drill, reword_a_studied_card):
            activity(collection)
        collection.store.statistics.catch_up()  # so that the tallies end part-way down the log
        sit_mocks(collection, clock)
        export_backup(collection, folder / "backup.jsonl")
    dump(home)


if __name__ == "__main__":
    write(Path(sys.argv[1]).resolve())
