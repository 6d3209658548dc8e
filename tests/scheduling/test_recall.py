"""Estimates of recall, against the FSRS library driven directly."""

from datetime import UTC, date, datetime

import fsrs
import pytest
from fsrs import Rating

from quizzer.scheduling.events import Event, EventKind
from quizzer.scheduling.recall import gain, memory_after, recall


def memory(*answers):
    events = [
        Event(str(at), "card", EventKind.ANSWER, at, date(2026, 1, day), grade=grade)
        for at, (day, grade) in enumerate(answers)
    ]
    return memory_after([*events, Event("skip", "card", EventKind.SKIP, 99, date(2026, 1, 9))])


def expected_recall(day, *reviews):
    model, card = fsrs.Scheduler(enable_fuzzing=False), fsrs.Card(card_id=1)
    for on, rating in reviews:
        card, _ = model.review_card(card, rating, datetime(2026, 1, on, tzinfo=UTC))
    return model.get_card_retrievability(card, datetime(2026, 1, day, tzinfo=UTC))


@pytest.mark.parametrize(
    ("grade", "rating"), [(2, Rating.Again), (3, Rating.Hard), (4, Rating.Good), (5, Rating.Good)]
)
def test_recall_follows_the_answers(grade, rating):
    expected = expected_recall(20, (1, Rating.Good), (4, rating))
    assert recall(memory((1, 4), (4, grade)), date(2026, 1, 20)) == pytest.approx(expected)


def test_a_card_that_was_never_answered_is_not_recalled():
    assert recall(memory(), date(2026, 1, 20)) == 0


def test_the_gain_weighs_a_pass_against_a_miss_that_is_relearnt():
    first = (1, Rating.Good)
    chance = expected_recall(10, first)
    passed = expected_recall(20, first, (10, Rating.Good))
    relearnt = expected_recall(20, first, (10, Rating.Again), (10, Rating.Good))
    expected = chance * passed + (1 - chance) * relearnt - expected_recall(20, first)
    assert gain(memory((1, 4)), date(2026, 1, 10), date(2026, 1, 20)) == pytest.approx(expected)
