"""Several quizzers at once."""

import pytest

from tests.faults import homes
from tests.faults.homes import GOOD, REVIEW, acknowledged, assert_sound, grades
from tests.faults.processes import run, start


@pytest.mark.parametrize("is_first_run", [True, False])
def test_two_reviews_and_a_due_all_succeed(home, set_clock, is_first_run):
    if is_first_run:
        (home / "quizzer.db").unlink()
    clock = set_clock("2026-03-02T12:00")
    *reviews, due = (
        start(*command, "--json", clock=clock) for command in (REVIEW, REVIEW, ["due"])
    )
    for review in reviews:
        review.expect("Front c0")  # so both will answer it
    for review in reviews:
        review.type(GOOD * 40).end_input()
    told = [answer for review in reviews for answer in acknowledged(review.succeeds())]
    assert due.succeeds().records[0]["day"] == "2026-03-02"
    assert sorted(grades(home)) == sorted(told)
    assert told.count(("c0", 4)) == 2
    assert [schedule[1:] for schedule in homes.schedules().values()] == [
        (1, 250, "2026-03-03")
    ] * 40
    assert_sound(home)


def test_a_card_answered_in_one_review_is_not_asked_in_the_other(home):
    idle = start(*REVIEW, "--json").expect("Front c0")
    start(*REVIEW, "--json").type(GOOD * 3).end_input().succeeds()
    idle.type(GOOD).end_input().succeeds()
    assert [card["id"] for card in idle.events("card")] == ["c0", "c3"]


def test_imports_at_once_into_one_deck_keep_every_card(tmp_path):
    sheets = [tmp_path / f"{name}.csv" for name in "abc"]
    for sheet in sheets:
        sheet.write_text("".join(f"{sheet.stem} question {n},answer {n}\n" for n in range(300)))
    for rival in [start("import", sheet, "--deck", "shared") for sheet in sheets]:
        rival.succeeds()
    assert len(run("cards", "--deck", "shared", "--json").succeeds().records) == 900
