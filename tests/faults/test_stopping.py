"""Ctrl+C, `kill` and a closed terminal, in a review."""

import signal

import pytest

from tests.faults.homes import GOOD, REVIEW, acknowledged, answers, backups, grades
from tests.faults.processes import start, start_on_terminal


def assert_saved_and_backed_up(home):
    assert grades(home) == [("c0", 4)]
    assert [answers(home, path) for path in backups(home)] == [answers(home)]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_review_in_lines_ends_with_its_summary(home, number):
    review = start(*REVIEW, "--json").type(GOOD + "\n").expect("Back 1").expect("3 Good")
    review.signal(number).succeeds()
    assert [summary["answers"] for summary in review.events("summary")] == [1]
    assert_saved_and_backed_up(home)


def test_ctrl_c_in_the_thick_of_saving_announces_exactly_what_was_saved(home):
    review = start(*REVIEW, "--json").type("\n1\n" * 1000).expect("Saved")
    review.signal(signal.SIGINT).succeeds()
    assert acknowledged(review) == grades(home)


def test_a_screen_that_is_told_to_stop_gives_the_terminal_back(home):
    review = start_on_terminal(*REVIEW).expect("Front c0").type(" 3").expect("Front c1")
    review.signal(signal.SIGTERM).succeeds()
    assert review.out.count("\x1b[?1049h") == review.out.count("\x1b[?1049l") == 1
    assert_saved_and_backed_up(home)


@pytest.mark.parametrize(("options", "keys"), [([], " 3"), (["--plain"], GOOD)])
def test_closing_the_terminal_ends_a_review_with_a_backup(home, options, keys):
    review = start_on_terminal(*REVIEW, *options).expect("Front c0").type(keys).expect("Front c1")
    review.close_terminal().wait()
    assert_saved_and_backed_up(home)
