"""A full disk, which a limit on file size stands in for, and a read-only home."""

import resource
import shutil

import pytest

from tests.faults.homes import GOOD, REVIEW, acknowledged, answers, assert_sound, files_in, grades
from tests.faults.processes import run, start, start_on_terminal
from tests.helpers import numbered_cards, write_deck

ROOM = resource.RLIM_INFINITY


@pytest.fixture
def indexed(home):
    run("rate", "c39", "4").succeeds()
    yield home
    home.chmod(0o755)


@pytest.mark.parametrize(
    ("options", "answer", "retry"), [([], " 3", "3"), (["--plain"], GOOD, "\n")]
)
def test_a_learner_is_told_of_a_full_disk_and_tries_again(home, options, answer, retry):
    review = start_on_terminal(*REVIEW, *options).expect("Front c0")
    review.limit_files(0)
    review.type(answer).expect("Not saved").expect("space")
    assert grades(home) == []
    review.limit_files(ROOM)
    review.type(retry).expect("Front c1")
    assert grades(home) == [("c0", 4)]
    assert_sound(home)


def test_a_write_that_is_cut_short_at_any_point_is_recorded_once(home):
    review = start(*REVIEW, "--json")
    for n, room in enumerate([1, 30, 4200, 9000, 13_000]):
        review.expect(f"Front c{n}")
        review.limit_files((home / "quizzer.db-wal").stat().st_size + room)
        review.type(GOOD).expect("Not saved").type(":retry\n").expect("Not saved")
        assert len(grades(home)) == n
        review.limit_files(ROOM)
        review.type(":retry\n")
    review.end_input().succeeds()
    assert acknowledged(review) == grades(home) == [(f"c{n}", 4) for n in range(5)]
    assert_sound(home)


@pytest.mark.parametrize(
    ("card", "typed"),
    [("svm-margin", "\n7\n7\n"), ("bce-gradient", "p - y\n")],
    ids=["sum", "board"],
)
def test_typed_work_need_not_be_typed_again(home, card, typed):
    practice = start("practice", card, "--seed", 1, "--json").expect('"prompt"')
    practice.limit_files(0)
    practice.type(typed).expect("Not saved")
    practice.limit_files(ROOM)
    practice.type(":retry\n").end_input().succeeds()
    assert len(practice.events("unsaved")) == 1
    assert acknowledged(practice) == grades(home)
    assert [name for name, _ in grades(home)] == [card]


def test_a_script_that_does_not_ask_to_retry_is_stopped(indexed):
    review = run(*REVIEW, "--json", typed=GOOD * 3, file_limit=0)
    assert "Not saved" in review.fails()
    assert (len(review.events("unsaved")), grades(indexed)) == (1, [("c39", 4)])


@pytest.mark.parametrize("locked", [["."], ["quizzer.db"], [".", "quizzer.db"]])
def test_a_review_in_a_read_only_home_saves_once_that_is_put_right(indexed, locked):
    for name in locked:
        (indexed / name).chmod(0o555)
    review = start(*REVIEW, "--json", is_unprivileged=True)
    review.type(GOOD).expect("Not saved").expect("permissions")
    for name in locked:
        (indexed / name).chmod(0o755)
    review.type(":retry\n").end_input().succeeds()
    assert grades(indexed) == [("c39", 4), ("c0", 4)]


@pytest.mark.parametrize("refusal", [{"is_unprivileged": True}, {"file_limit": 0}])
def test_what_only_reads_still_works(indexed, refusal):
    commands = [["stats", "--json"], ["due"], ["cards", "--deck", "mine"]]
    usual, before = [run(*command).succeeds().out for command in commands], files_in(indexed)
    indexed.chmod(0o555 if "is_unprivileged" in refusal else 0o755)
    assert [run(*command, **refusal).succeeds().out for command in commands] == usual
    assert "Cannot write" in run("rate", "c0", "4", **refusal).fails()
    assert before.items() <= files_in(indexed).items()


@pytest.mark.parametrize("refusal", [{"is_unprivileged": True}, {"file_limit": 0}])
def test_reading_works_after_a_deck_has_changed(indexed, refusal):
    write_deck(indexed, "more", numbered_cards(2, "m"))
    indexed.chmod(0o555 if "is_unprivileged" in refusal else 0o755)
    commands = [["stats", "--json"], ["due"], ["cards", "--deck", "more"]]
    refused = [run(*command, **refusal).succeeds().out for command in commands]
    indexed.chmod(0o755)
    assert refused == [run(*command).succeeds().out for command in commands]


def test_a_card_first_read_on_a_read_only_disk_is_saved_once_that_is_put_right(indexed):
    write_deck(indexed, "more", numbered_cards(2, "m"))
    indexed.chmod(0o555)
    review = start("review", "--deck", "more", "--json", is_unprivileged=True)
    review.type(GOOD).expect("Not saved")
    indexed.chmod(0o755)
    review.type(":retry\n").type(GOOD).end_input().succeeds()
    assert grades(indexed) == [("c39", 4), ("m0", 4), ("m1", 4)]


def test_a_read_only_home_can_be_exported(indexed, tmp_path):
    write_deck(indexed, "more", numbered_cards(2, "m"))
    indexed.chmod(0o555)
    export = run("export", tmp_path / "all.jsonl", "--json", is_unprivileged=True)
    assert export.succeeds().records[0]["events"] == 1


def test_a_first_run_in_a_read_only_folder_names_the_cause(indexed):
    (indexed / "quizzer.db").unlink()
    shutil.rmtree(indexed / "backups")
    indexed.chmod(0o555)
    assert "permissions" in run("due", is_unprivileged=True).fails()


def test_a_backup_that_does_not_fit_leaves_no_part_of_itself(home):
    review = start(*REVIEW, "--json").type(GOOD).expect("Front c1")
    review.limit_files(100_000)
    assert review.end_input().wait() == 0
    assert "Cannot back up" in review.err
    assert (list(home.glob("backups/*.db*")), len(answers(home))) == ([], 1)


def test_an_import_that_does_not_fit_changes_nothing(indexed, tmp_path):
    (sheet := tmp_path / "big.csv").write_text("".join(f"q{n},{'a ' * 500}\n" for n in range(60)))
    before = files_in(indexed / "decks")
    assert "Cannot write" in run("import", sheet, file_limit=50_000).fails()
    assert files_in(indexed / "decks") == before
    assert not (indexed / ".staging").exists()
