"""Quizzer replaces no file or event without keeping a copy, and says where the copy is."""

import shutil
from pathlib import Path

import pytest

from quizzer.collection.check import check_collection
from quizzer.transfer.exporting import export_file
from tests.helpers import numbered_cards
from tests.transfer.moving import (
    FIXED,
    TYPO,
    bring,
    entries,
    faces,
    files,
    rate_all,
    take,
    write,
)


def export(machine, path):
    return export_file(machine, path, machine.select(), None, None)[1]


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
