import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from quizzer.cards import deck as deck_module
from quizzer.errors import QuizzerError
from quizzer.scheduling.events import Activity, EventKind
from quizzer.scheduling.state import replay
from quizzer.store import Selection, Store, schema
from tests.helpers import numbered_cards, write_deck

KINDS = [kind for kind in EventKind if kind is not EventKind.JOIN]
ADOPTED = {"due": "2026-04-01", "interval": 9, "ease": 200, "passes_running": 2, "lapses": 1}


@pytest.mark.usefixtures("no_bundled_cards")
def test_stored_states_equal_the_replay_of_the_log(home, clock, open_collection):
    write_deck(home, "mine", numbered_cards(3))
    collection, rng, written = open_collection(), Random(1), []
    for _ in range(150):
        clock.advance(hours=rng.choice([-30, 0, 1, 20, 200]))
        card_id, kind = f"c{rng.randrange(3)}", rng.choice([*KINDS, *[EventKind.ANSWER] * 8])
        target = rng.choice([None, *(e.id for e in written if e.card_id == card_id)])
        answer = {"grade": rng.randrange(6), "activity": rng.choice(list(Activity)), "seconds": 3.3}
        answer["detail"] = ADOPTED
        written.append(collection.record(card_id, kind, target=target, **answer)[0])
    reopened = open_collection()
    for card_id in ("c0", "c1", "c2"):
        history = reopened.store.log.history(card_id)
        assert [e.id for e in history] == [e.id for e in written if e.card_id == card_id]
        assert reopened.entry(card_id).state == replay(history)


def test_an_event_and_its_state_are_written_together_or_not_at_all(home, open_collection):
    collection = open_collection()
    with closing(sqlite3.connect(home / "quizzer.db")) as db:
        db.execute("CREATE TRIGGER t BEFORE INSERT ON states BEGIN SELECT RAISE(ABORT, 'no'); END")
    with pytest.raises(Exception, match="no"):
        collection.rate("hinge", 4)
    assert collection.store.log.history("hinge") == []


def test_the_streak_counts_days_running_and_forgives_an_unfinished_today(clock, open_collection):
    collection = open_collection()

    def streak():
        return collection.store.log.streak(collection.today)

    for gap in (2, 1, 1):
        collection.rate("hinge", 4)
        clock.advance(days=gap)
    assert streak() == 2
    answer, _ = collection.record("hinge", EventKind.ANSWER, grade=4)
    assert streak() == 3
    collection.record("hinge", EventKind.UNDO, target=answer.id)
    assert streak() == 2
    clock.advance(days=1)
    assert streak() == 0


@pytest.mark.usefixtures("no_bundled_cards")
def test_a_new_database_is_versioned_and_uses_the_write_ahead_log(home, open_collection):
    open_collection()
    with closing(sqlite3.connect(home / "quizzer.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (schema.VERSION,)
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 99", "newer quizzer"),
        ("CREATE TABLE t (x)", "another program"),
        (None, "damaged"),
    ],
)
def test_a_database_that_cannot_be_used_is_left_untouched(tmp_path, statement, cause):
    path = tmp_path / "quizzer.db"
    if statement:
        with closing(sqlite3.connect(path)) as db:
            db.execute(statement)
    else:
        path.write_bytes(b"not a database " * 100)
    before = path.read_bytes()
    with pytest.raises(QuizzerError, match=cause):
        Store(path)
    assert path.read_bytes() == before


def test_processes_that_race_on_the_first_run_all_succeed(open_collection):
    command = [sys.executable, "-m", "quizzer", "rate", "hinge", "4"]
    racers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    state = open_collection().entry("hinge").state
    assert (state.reviews, state.interval) == (3, 1)


@pytest.mark.usefixtures("no_bundled_cards")
def test_only_a_changed_deck_is_read_again(home, open_collection, monkeypatch):
    write_deck(home, "one", numbered_cards(2, "a"))
    write_deck(home, "two", numbered_cards(2, "b"))
    collection, read, read_deck = open_collection(), [], deck_module.read_deck
    monkeypatch.setattr(deck_module, "read_deck", lambda p: read.append(p) or read_deck(p))
    edited = write_deck(home, "two", numbered_cards(3, "b"))
    collection.refresh()
    assert read == [edited]
    assert len(collection.store.cards.search(Selection(deck="two"))) == 3


@pytest.mark.usefixtures("no_bundled_cards")
def test_an_id_used_twice_is_reported_and_freed_when_the_first_goes(home, open_collection):
    first = write_deck(home, "one", numbered_cards(1))
    write_deck(home, "two", numbered_cards(1))
    collection = open_collection()
    [fault] = collection.faults()
    assert "two.md:1" in fault
    assert "one.md:1" in fault
    first.unlink()
    collection.refresh()
    assert (collection.faults(), collection.entry("c0").card.deck) == ([], "two")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ÉCOLE 100%", 1),
        ("%' OR 1=1 --", 0),
        ("éc_le", 0),
        ("éc?le", 0),
        ("é*e", 0),
        ("[é]", 0),
        ("a[0]*b?", 1),
        ("é" * 30_000, 0),
    ],
    ids=lambda value: str(value)[:12],
)
@pytest.mark.usefixtures("no_bundled_cards")
def test_search_text_is_only_text(home, open_collection, text, found):
    write_deck(home, "mine", "Q: école\nA: 100% a[0]*b?\n")
    assert len(open_collection().store.cards.search(Selection(deck="mine", text=text))) == found


def test_commits_are_flushed_all_the_way_to_the_disk(machine):
    with machine("home").store.database.writing() as connection:
        pragmas = (f"PRAGMA {name}" for name in ("synchronous", "fullfsync"))
        assert [connection.exec_driver_sql(each).scalar() for each in pragmas] == [2, 1]
