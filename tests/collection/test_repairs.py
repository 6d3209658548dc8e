import sqlite3
from contextlib import closing

import pytest

from quizzer.collection.check import check_collection, rebuild
from quizzer.collection.repairs import reattach, undo_future
from tests.helpers import numbered_cards, write_deck
from tests.transfer.moving import FIXED, TYPO, UNRELATED, entries, rate_all, reviews, write


@pytest.mark.parametrize("is_run_in_between", [True, False])
@pytest.mark.parametrize(
    ("copy", "is_named"),
    [
        ("ml (conflicted copy)", True),
        ("ml (laptop's conflicted copy 2026-03-02)", True),
        ("ml.sync-conflict-20260302-120000-ABCDEFG", True),
        ("ml 2", False),
        ("a conflict of interest", False),
    ],
)
def test_a_history_stays_with_the_original_file(machine, copy, is_named, is_run_in_between):
    write(home := machine("home"), TYPO)
    rate_all(home)
    path = write_deck(home.home.folder, copy, TYPO)
    if is_run_in_between:
        home.refresh()
    write(home, FIXED)
    assert any("conflict copy of ml.md" in fault for fault in home.faults()) == is_named
    assert reviews(home)["ml", "What is the hinge loss for?"] == 1
    path.unlink()
    assert list(reviews(home).values()) == [1]


@pytest.mark.parametrize(
    "statements",
    [
        "DELETE FROM cards",
        "DELETE FROM sources",
        "DELETE FROM cards; DELETE FROM sources",
        "DROP TABLE cards; DROP TABLE sources",
        "DROP TABLE states",
        "",
    ],
)
def test_the_index_can_be_deleted_with_no_loss(machine, clock, statements):
    write(home := machine("home"), TYPO + "\n" + numbered_cards(1))
    old = entries(home)[0].card.id
    rate_all(home)
    write(home, UNRELATED + "\n" + numbered_cards(1))
    rate_all(home)
    assert reattach(home, old, entries(home)[0].card.id).state.reviews == 2
    clock.advance(days=30)
    before = entries(home)
    with closing(sqlite3.connect(home.home.database)) as db:
        db.executescript(statements)
    reopened = machine("home")
    if not statements:
        rebuild(reopened)
    assert entries(reopened) == before
    assert not check_collection(reopened).detached


def test_an_answer_from_the_future_is_reported_and_undone(laptop, clock):
    clock.advance(days=365)
    laptop.rate("c0", 4)
    clock.advance(days=-364)
    [fault] = check_collection(laptop).faults
    assert "1 event from the future" in fault.message
    assert len(undo_future(laptop)) == 1
    assert laptop.entry("c0").state.is_due(laptop.today)
    assert (check_collection(laptop).faults, undo_future(laptop)) == ([], [])
