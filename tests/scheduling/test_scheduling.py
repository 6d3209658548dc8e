import math
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction
from random import Random
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizzer.scheduling.days import study_day
from quizzer.scheduling.events import Activity, Event, EventKind
from quizzer.scheduling.state import State, graded, replay

DAY = date(2026, 1, 1)
REVIEW, PRACTICE = Activity.REVIEW, Activity.PRACTICE


def on_time(grades):
    state, path = State(), []
    for grade in grades:
        state = graded(state, grade, state.due or DAY, REVIEW)
        path.append((state.interval, state.ease))
    return state, path


@pytest.mark.parametrize(
    ("grades", "intervals", "eases"),
    [
        ([4] * 6, [1, 6, 15, 38, 95, 238], [250] * 6),
        ([5] * 6, [1, 6, 17, 48, 140, 420], [260, 270, 280, 290, 300, 310]),
        ([5, 4, 3, 5, 4], [1, 6, 16, 40, 103], [260, 260, 246, 256, 256]),
        ([4, 4, 4, 1, 4, 4, 4], [1, 6, 15, 1, 1, 6, 12], [250] * 3 + [196] * 4),
    ],
)
def test_reference_sequences(grades, intervals, eases):
    assert on_time(grades)[1] == list(zip(intervals, eases, strict=True))


@given(st.lists(st.integers(0, 5), max_size=25))
def test_agrees_with_the_published_formula_in_exact_fractions(grades):
    ease, interval, passes, expected = Fraction(5, 2), 0, 0, []
    for q in grades:
        passes = passes + 1 if q >= 3 else 0
        interval = {0: 1, 1: 1, 2: 6}.get(passes) or min(36_500, math.ceil(interval * ease))
        change = Fraction(1, 10) - (5 - q) * (Fraction(8, 100) + (5 - q) * Fraction(2, 100))
        ease = max(Fraction(13, 10), ease + change)
        expected.append((interval, ease * 100))
    assert on_time(grades)[1] == expected


def test_the_interval_stops_at_a_century():
    assert on_time([5] * 14)[0].interval == 36_500


def test_only_the_first_grade_of_a_day_moves_a_card():
    failed = graded(State(), 1, DAY, REVIEW)
    retried = graded(graded(failed, 0, DAY, REVIEW), 5, DAY, REVIEW)
    assert (retried.interval, retried.ease, retried.due) == (1, 196, DAY + timedelta(1))
    assert (failed.repeat_on, retried.repeat_on, retried.reviews) == (DAY, None, 3)


@pytest.mark.parametrize("activity", Activity)
def test_an_early_pass_moves_nothing_but_an_early_miss_is_a_lapse(activity):
    state, _ = on_time([4, 4, 4])
    early = state.due - timedelta(3)
    passed, missed = (graded(state, grade, early, activity) for grade in (5, 2))
    assert (passed.due, passed.ease, passed.reviews) == (state.due, 250, 4)
    assert (missed.due, missed.ease, missed.lapses) == (early + timedelta(1), 218, 1)


def test_practice_does_not_start_a_card_or_stop_the_review_starting_it():
    practised = graded(State(), 0, DAY, PRACTICE)
    assert practised.is_new
    assert graded(practised, 4, DAY, REVIEW).ease == 250


def test_undo_and_overrule_rewrite_history_in_any_arrival_order():
    log = [
        Event("a", "c", EventKind.ANSWER, 1, DAY, REVIEW, 1),
        Event("b", "c", EventKind.OVERRULE, 2, DAY, grade=5, target="a"),
        Event("c", "c", EventKind.ANSWER, 3, DAY + timedelta(1), REVIEW, 0),
        Event("d", "c", EventKind.UNDO, 4, DAY + timedelta(1), target="c"),
    ]
    for seed in range(5):
        state = replay(Random(seed).sample(log, len(log)))
        assert (state.ease, state.reviews, state.repeat_on) == (260, 1, None)


def test_a_reset_card_is_new_but_keeps_its_count():
    state = replay(
        [
            Event("a", "c", EventKind.ANSWER, 1, DAY, REVIEW, 1),
            Event("b", "c", EventKind.RESET, 2, DAY),
        ]
    )
    assert state == State(reviews=1)


@pytest.mark.parametrize(
    ("zone", "utc", "day"),
    [
        ("Europe/Berlin", "2026-10-25 02:30", "2026-10-24"),  # 03:30, the clocks just gone back
        ("Europe/Berlin", "2026-10-25 03:00", "2026-10-25"),
        ("Europe/Berlin", "2026-03-29 01:59", "2026-03-28"),  # 03:59, the clocks just gone forward
        ("Europe/Berlin", "2026-03-29 02:00", "2026-03-29"),
        ("America/Los_Angeles", "2026-06-02 01:00", "2026-06-01"),  # 18:00, tomorrow in UTC
    ],
)
def test_the_day_turns_at_four_by_the_wall_clock(zone, utc, day):
    now = datetime.fromisoformat(utc).replace(tzinfo=UTC).astimezone(ZoneInfo(zone))
    assert study_day(now, time(4)).isoformat() == day
