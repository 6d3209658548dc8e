"""Quizzer replaces no file or event without keeping a copy, and says where the copy is."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from quizzer.collection.check import check_collection, rebuild
from quizzer.collection.recovery import copies_in, find_copy, recover, recover_lost_decks
from quizzer.collection.repairs import reattach, undo_future
from quizzer.errors import QuizzerError
from quizzer.store.restoring import restore
from quizzer.transfer.exporting import export_file
from tests.helpers import numbered_cards, write_deck
from tests.transfer.moving import bring, entries, faces, files, take

TYPO = "Q: What is the hinje loss for?\nA: Wide margins\n"
FIXED = TYPO.replace("hinje", "hinge")
UNRELATED = "Q: Name the SVM's objective.\nA: Something else entirely\n"


def write(machine, text, name="ml"):
    path = write_deck(machine.home.folder, name, text)
    machine.refresh()
    return path


def rate_all(machine):
    for entry in entries(machine):
        machine.rate(entry.card.id, 4)


def reviews(machine):
    return {(Path(e.card.path).stem, e.card.front): e.state.reviews for e in entries(machine)}


def export(machine, path):
    return export_file(machine, path, machine.select(), None, None)[1]


def lose_database(machine):
    machine.store.close()
    for path in machine.home.folder.glob("quizzer.db*"):
        path.unlink()


@pytest.fixture
def laptop(machine):
    home = machine("laptop")
    write(home, numbered_cards(3))
    rate_all(home)
    return home


def test_a_missing_database_is_refused_and_every_answer_comes_back(laptop, machine, clock):
    laptop.back_up()
    write(laptop, TYPO, "later")
    rate_all(laptop)
    write(laptop, FIXED, "later")
    laptop.back_up()  # too soon after the last to make another
    before, [backup] = reviews(laptop), laptop.store.backups.newest_first()
    lose_database(laptop)
    with pytest.raises(QuizzerError, match=r"(?s)missing.*restore latest.*start afresh"):
        machine("laptop")
    assert not laptop.home.database.exists()
    assert restore(laptop.home.database, backup, clock()).salvaged == 4
    assert reviews(machine("laptop")) == before


def test_answers_from_before_the_first_backup_come_back(laptop, machine, clock):
    lose_database(laptop)
    with pytest.raises(QuizzerError, match="restore latest"):
        machine("laptop")
    restore(laptop.home.database, None, clock())
    assert list(reviews(machine("laptop")).values()) == [1, 1, 1]


def test_a_backup_is_kept_while_it_alone_holds_an_event(laptop, clock):
    laptop.back_up()
    [first] = laptop.store.backups.newest_first()
    early = shutil.copy(first, laptop.home.folder.parent / "early.db")
    clock.advance(hours=2)
    laptop.rate("c0", 1)
    laptop.back_up()
    [only] = laptop.store.backups.newest_first()
    restore(laptop.home.database, Path(early), clock()).set_aside.unlink()
    clock.advance(hours=2)
    laptop.rate("c1", 4)
    laptop.back_up()
    assert only.exists()
    assert bring(laptop, only).events == 1
    laptop.back_up()
    assert not only.exists()


def test_an_emptied_deck_is_reported_and_overwrite_brings_it_back(laptop, machine, tmp_path):
    backup, before = take(laptop, tmp_path / "a.jsonl"), files(laptop)
    write(laptop, numbered_cards(1).replace("Back", "Changed"))
    report = bring(laptop, backup)
    assert "2 cards that yours lacks, and 1 worded differently" in report.warnings[0].reason
    assert report.unchanged == 0
    bring(desktop := machine("desktop"), take(laptop, tmp_path / "b.jsonl"))
    report = bring(laptop, backup, overwrite=True)
    assert (report.added, report.updated, files(laptop)) == (2, 1, before)
    assert "Changed" in report.kept[laptop.home.decks / "ml.md"].read_text()
    bring(desktop, take(laptop, tmp_path / "c.jsonl"))
    assert files(desktop) == before


def test_cards_that_an_import_removes_are_counted_and_kept(laptop, machine, tmp_path):
    bring(desktop := machine("desktop"), take(laptop, tmp_path / "a.jsonl"))
    write(laptop, "")
    emptied, before = take(laptop, tmp_path / "b.jsonl"), files(desktop)
    rehearsal = bring(desktop, emptied, dry_run=True)
    assert (rehearsal.removed, files(desktop)) == (3, before)
    report = bring(desktop, emptied)
    assert (report.removed, report.kept, faces(desktop)) == (3, rehearsal.kept, [])
    assert report.kept[desktop.home.decks / "ml.md"].read_bytes() == before["ml.md"]


def test_a_card_that_moved_to_another_file_is_not_counted_as_removed(laptop, machine, tmp_path):
    bring(desktop := machine("desktop"), take(laptop, tmp_path / "a.jsonl"))
    write(laptop, "")
    write(laptop, numbered_cards(3), "other")
    assert bring(desktop, take(laptop, tmp_path / "b.jsonl")).removed == 0


def test_an_edit_that_overwrite_replaces_is_kept(machine, tmp_path):
    (sheet := tmp_path / "ml.csv").write_text("front,back\nWhy?,Because\n")
    bring(home := machine("home"), sheet)
    write(home, files(home)["ml.md"].decode().replace("Because", "My own words"))
    [copy] = bring(home, sheet, overwrite=True).kept.values()
    assert "My own words" in copy.read_text()


@pytest.mark.parametrize("name", ["ml", "ML.md", "decks/ml.md"])
def test_a_lost_deck_comes_back_by_name(laptop, name):
    before = files(laptop)
    (laptop.home.decks / "ml.md").unlink()
    copies = copies_in(laptop.home)
    recover(copies, find_copy(copies, name))
    assert files(laptop) == before


def test_restoring_a_deck_keeps_the_one_that_it_replaces(laptop):
    write_deck(laptop.home.folder, "ml", UNRELATED)
    copies = copies_in(laptop.home)
    assert recover(copies, find_copy(copies, "ml")).set_aside.read_text() == UNRELATED


def test_restoring_a_database_brings_back_its_lost_decks_from_any_folder(laptop, clock, tmp_path):
    outside = write_deck(tmp_path / "vault", "notes", FIXED)
    laptop.remember("deck_folders", [str(tmp_path / "vault")])
    laptop.refresh()
    laptop.back_up()
    before = faces(laptop)
    outside.unlink()
    write(laptop, "")
    restore(laptop.home.database, laptop.store.backups.newest_first()[0], clock())
    assert len(recover_lost_decks(laptop.home)) == 2
    assert (faces(laptop), outside.read_text()) == (before, FIXED)


def test_adding_cards_makes_no_more_copies(laptop):
    for count in range(4, 9):
        write(laptop, numbered_cards(count))
    assert len(copies_in(laptop.home).by_name["decks/ml.md"]) == 1


def test_an_export_keeps_a_backup_that_holds_more_than_this_home(laptop, machine, tmp_path):
    before = take(laptop, path := tmp_path / "x.jsonl").read_bytes()
    assert export(machine("empty"), path).read_bytes() == before


def test_exporting_again_from_one_home_leaves_one_file(laptop, tmp_path):
    for step in range(3):
        assert [export(laptop, tmp_path / name) for name in ("x.jsonl", "x.csv")] == [None, None]
        write(laptop, numbered_cards(3).replace("Back", f"Side {step}"))
        laptop.remember("new_per_day", step)
        rate_all(laptop)


@pytest.mark.parametrize("name", ["x.csv", "x.jsonl", "x.apkg"])
def test_an_export_keeps_a_file_that_the_learner_wrote(laptop, tmp_path, name):
    export(laptop, path := tmp_path / name)
    path.write_text("my own work")
    assert export(laptop, path).read_text() == "my own work"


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


def test_a_second_database_is_noticed_and_can_be_merged(laptop, machine, tmp_path):
    bring(desktop := machine("desktop"), take(laptop, tmp_path / "a.jsonl"))
    desktop.rate("c0", 1)
    desktop.store.close()
    copy = laptop.home.folder / "quizzer (conflicted copy).db"
    before = Path(shutil.copy(desktop.home.database, copy)).read_bytes()
    assert "quizzer import" in check_collection(laptop).faults[0].message
    assert [bring(laptop, copy, dry_run=dry).events for dry in (True, False, False)] == [1, 1, 0]
    assert (laptop.entry("c0").state.reviews, copy.read_bytes()) == (2, before)


@pytest.mark.parametrize("edited", [FIXED, TYPO + "<!-- id: hinge-use -->\n"])
def test_two_machines_that_know_a_card_by_two_ids_join_them(machine, clock, tmp_path, edited):
    one, other = machine("one"), machine("other")
    write(one, TYPO)
    rate_all(one)
    for home in (one, other):
        write(home, edited)
    clock.advance(days=1)
    rate_all(other)
    ours, theirs = take(one, tmp_path / "1.jsonl"), take(other, tmp_path / "2.jsonl")
    for _ in range(2):
        bring(one, theirs), bring(other, ours)
    bring(third := machine("third"), take(other, tmp_path / "3.jsonl"))
    for home in (one, other, third):
        [entry] = entries(home)
        assert (entry.state.reviews, entry.state.interval) == (2, 6)
        assert home.store.log.history(entry.card.id) == one.store.log.history(entry.card.id)
        assert [tally.answers for tally in home.store.statistics.by_topic().values()] == [2]
        assert check_collection(home).warnings == check_collection(home).errors == 0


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


def test_commits_are_flushed_all_the_way_to_the_disk(laptop):
    with laptop.store.database.writing() as connection:
        pragmas = (f"PRAGMA {name}" for name in ("synchronous", "fullfsync"))
        assert [connection.exec_driver_sql(each).scalar() for each in pragmas] == [2, 1]
