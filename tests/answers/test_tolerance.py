"""The edges of the tolerances, from both sides."""

from decimal import Decimal

import pytest

from quizzer.answers.reading import Reading
from quizzer.answers.tolerance import (
    changes_a_digit,
    confusable,
    is_close,
    is_coarse,
    is_rounded_count,
    matches,
)
from quizzer.problem import PartKind


def typed(value):
    """Text stands for a typed numeral, and a number for the result of a calculation."""
    return Reading(float(value), Decimal(value)) if isinstance(value, str) else Reading(value)


@pytest.mark.parametrize(
    ("key", "inside", "outside"),
    [
        (200.0, [199, 201, "2.0e2"], [198.99, 201.01, "2.1e2"]),
        (-0.3, [-0.3015, -0.2985], [-0.30151, -0.29849, 0.3]),
        (0.0, [0, 1e-10, 1e-9, -1e-9], [1.1e-9, -1.1e-9]),
        (5e-17, [0], [1e-8]),
        (3e-12, [3e-12], [0, 1e-9]),
        (0.125, ["0.12", "0.13"], [0.12, "0.1", "0.120"]),
        (0.995, ["1.00"], [1.0]),
        (0.12501, ["0.13"], ["0.12"]),
        (float("inf"), [], [1e308]),
    ],
)
def test_what_is_close_to_a_key(key, inside, outside):
    assert [each for each in inside + outside if is_close(typed(each), key)] == inside


def test_an_answer_needs_as_many_entries_as_the_key():
    assert not matches(PartKind.VECTOR, [typed(1)], [1, 2])
    assert not matches(PartKind.VECTOR, [typed(1), typed(2)], [1])


def test_a_large_count_must_be_exact():
    assert matches(PartKind.INTEGER, [typed(10**12)], [10**12])
    assert not matches(PartKind.INTEGER, [typed(10**12 + 1)], [10**12])


@pytest.mark.parametrize(
    ("key", "coarse", "others"),
    [
        (0.8125, ["0.8"], ["0.9", "0.80", "1", 0.8]),
        (1448.0, ["1000", "1400", "1e3"], ["1500", "2000", "1450", "1.5e3"]),
        (0.002, ["0.00"], ["0.0", "0", "0.01"]),
        (25.0, ["20", "30"], ["40"]),
        (float("inf"), [], ["1"]),
    ],
)
def test_what_is_the_key_with_too_few_digits(key, coarse, others):
    assert [each for each in coarse + others if is_coarse(typed(each), key)] == coarse


def test_what_is_a_rounded_count():
    answers = ["51e6", "512e5", "5120004e1", "52e6", "51200040", "51200040.0", 51e6]
    assert [each for each in answers if is_rounded_count(typed(each), 51_200_040)] == answers[:3]


def test_what_changes_a_digit_of_a_written_key():
    answers = ["2.719", 2.7186, 2.7174, "2.72", "2.718", 2.7185, 2.7175, 2.71828]
    assert [each for each in answers if changes_a_digit(typed(each), 2.718, 0.0005)] == answers[:3]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (1.04, 0.96, True),
        (104.0, 96.0, True),
        (0.104, 0.096, True),
        (0.104, 0.094, False),
        (1.06, 0.96, False),
        (0.0, 5e-10, True),
        (1000.0, 1004.0, True),
        (float("inf"), float("inf"), False),
        ((1.0, 2.0), (1.0, 2.0, 3.0), False),
    ],
)
def test_which_values_could_pass_as_each_other(a, b, expected):
    assert confusable(PartKind.NUMBER, a, b) == confusable(PartKind.NUMBER, b, a) == expected
