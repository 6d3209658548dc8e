"""A database that is damaged, or from a newer quizzer."""

import re
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.faults.homes import GOOD, REVIEW, assert_sound, backups, grades
from tests.faults.processes import run, start, start_on_terminal

PAGE = 4096
BACKED_UP, LATER = [("c38", 4)], [("c39", 5)]


def overwrite(database, offset, content):
    with database.open("r+b") as file:
        file.seek(offset)
        file.write(content)


def spoil_root_of(table):
    def spoil(database):
        with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as db:
            [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
        overwrite(database, (page - 1) * PAGE, b"\xa5" * PAGE)

    return spoil


def keep_first(share):
    return lambda path: path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])


def spoil_header(database):
    overwrite(database, 0, b"\xa5" * 100)


def make_newer(database):
    overwrite(database, 60, (99).to_bytes(4))


def follow_remedy(complaint):
    run(*re.search(r"`quizzer (restore \S+)`", complaint)[1].split()).succeeds()


@pytest.fixture
def database(home):
    """With one answer in a backup, and one since."""
    for card, grade in BACKED_UP + LATER:
        run("rate", card, grade).succeeds()
    return home / "quizzer.db"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        pytest.param(spoil_header, "damaged", id="header"),
        pytest.param(lambda path: overwrite(path, 47, b"\x09"), "damaged", id="format"),
        pytest.param(spoil_root_of("wordings"), "damaged", id="a-page-seldom-read"),
        pytest.param(spoil_root_of("events"), "damaged", id="a-page-of-the-log"),
        pytest.param(keep_first(0.5), "damaged", id="truncated"),
        pytest.param(keep_first(0), "damaged", id="emptied"),
        pytest.param(make_newer, "newer quizzer", id="newer"),
    ],
)
def test_it_is_left_untouched_and_the_remedy_works(home, database, spoil, cause):
    spoil(database)
    before, [backup] = database.read_bytes(), backups(home)
    for command in (["due"], REVIEW):
        complaint = run(*command, typed=GOOD).fails()
        assert cause in complaint
        assert str(backup) in complaint
        assert database.read_bytes() == before
    follow_remedy(complaint)
    assert [path.read_bytes() for path in home.glob("backups/replaced-*.db")] == [before]
    assert grades(home) == BACKED_UP + LATER
    assert_sound(home)


@pytest.mark.parametrize("spoil", [spoil_header, keep_first(0.5)])
def test_without_the_journal_later_answers_are_salvaged_from_the_file(home, database, spoil):
    spoil(database)
    (home / "backups" / "recent.journal").unlink()
    follow_remedy(run("due").fails())
    assert grades(home) == BACKED_UP + LATER


@pytest.mark.parametrize("command", [[], REVIEW])
def test_the_screens_say_the_same(home, database, command):
    spoil_root_of("states")(database)
    before = database.read_bytes()
    complaint = start_on_terminal(*command).fails()
    assert f"`quizzer restore latest` goes back to {backups(home)[0]}" in complaint
    assert database.read_bytes() == before


@pytest.mark.parametrize("spoil", [spoil_header, spoil_root_of("day_tallies")])
def test_answers_that_a_killed_quizzer_left_beside_it_are_kept(home, database, spoil):
    start(*REVIEW, "--json").type(GOOD).expect("Saved").signal(signal.SIGKILL).wait()
    spoil(database)
    files = [database, home / "quizzer.db-wal"]
    before = [path.read_bytes() for path in files]
    complaint = run("due").fails()
    assert [path.read_bytes() for path in files] == before
    follow_remedy(complaint)
    assert grades(home) == [*BACKED_UP, *LATER, ("c0", 4)]


def test_the_remedy_passes_over_backups_that_a_newer_quizzer_made(home, database):
    make_newer(database)
    shutil.copy(database, home / "backups" / "quizzer-2999-01-01-000000.db")
    (home / "backups" / ".latest").unlink()
    follow_remedy(run("due").fails())
    assert grades(home) == BACKED_UP + LATER


def test_without_a_backup_the_remedy_is_to_move_it(home):
    spoil_header(home / "quizzer.db")
    assert "move quizzer.db elsewhere" in run("due").fails()
    (home / "quizzer.db").rename(home / "broken.db")
    run("due").succeeds()
