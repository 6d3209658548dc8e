"""What each kind of event does to a card's state."""

from datetime import date, timedelta

import pytest

from quizzer.scheduling import sm2
from quizzer.scheduling.events import Activity, Event, EventKind
from quizzer.scheduling.state import replay

ANSWER, SKIP = EventKind.ANSWER, EventKind.SKIP
SUSPEND, UNSUSPEND = EventKind.SUSPEND, EventKind.UNSUSPEND


def day(number):
    return date(2026, 1, 1) + timedelta(number)


def answer(on, grade, activity=Activity.REVIEW, seconds=None):
    return ANSWER, on, {"grade": grade, "activity": activity, "seconds": seconds}


def adoption(on, **changes):
    schedule = {"due": "2026-01-11", "interval": 10, "ease": 200, "passes_running": 3, "lapses": 2}
    return EventKind.ADOPT, on, {"detail": schedule | changes}


def after(*entries):
    return replay(
        Event(str(at), "card", kind, at, day(on), **dict(*fields))
        for at, (kind, on, *fields) in enumerate(entries)
    )


def test_the_named_grades_are_those_of_sm2():
    assert (sm2.AGAIN, sm2.NEAR_MISS, sm2.HARD, sm2.GOOD, sm2.EASY) == (1, 2, 3, 4, 5)
    assert list(sm2.GRADES) == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("entries", "days_awaited"),
    [
        ([], [0, 1, 2, 3]),
        ([answer(1, 4)], [2, 3]),
        ([answer(1, 3)], [1, 2, 3]),
        ([answer(1, 1), answer(1, 4)], [2, 3]),
        ([answer(0, 4), answer(1, 4), answer(2, 3, Activity.PRACTICE)], []),
        ([(SKIP, 1)], [0, 2, 3]),
        ([(SUSPEND, 0)], []),
        ([answer(1, 4), (SUSPEND, 1), (UNSUSPEND, 1)], [2, 3]),
    ],
)
def test_the_days_on_which_a_card_awaits_review(entries, days_awaited):
    state = after(*entries)
    assert [on for on in range(4) if state.awaits_review(day(on))] == days_awaited


def test_a_late_pass_is_scheduled_from_the_day_of_the_answer():
    state = after(answer(0, 4), answer(5, 4))
    assert (state.due, state.started_on, state.met_due_on) == (day(11), day(0), day(5))


def test_a_miss_counts_even_if_the_last_answer_bears_a_later_date():
    state = after(answer(0, 4), answer(1, 4), answer(0, 1))
    assert (state.due, state.lapses, state.met_due_on) == (day(1), 1, day(1))


def test_lateness_is_a_fraction_of_the_interval():
    assert after(answer(0, 4), answer(1, 4)).lateness(day(10)) == 0.5
    assert after().lateness(day(10)) == 0


def test_only_a_started_card_that_was_last_missed_is_shaky():
    states = [after(), after(answer(0, 4)), after(answer(0, 1))]
    assert [state.is_shaky for state in states] == [False, False, True]


def test_only_a_new_card_remembers_a_miss_in_practice():
    miss, hit = (answer(0, grade, Activity.PRACTICE) for grade in (1, 4))
    assert after(hit, miss).missed_at == 1
    assert after(hit).missed_at is None
    assert after(miss, answer(0, 4), miss).missed_at is None


@pytest.mark.parametrize(
    ("times", "pace"), [([20, 30], 23.3), ([20, 900, 901], 20), ([899], 899), ([None], None)]
)
def test_the_pace_moves_a_third_of_the_way_and_ignores_absences(times, pace):
    assert after(*(answer(0, 4, seconds=seconds) for seconds in times)).pace == pace


def test_an_adopted_schedule_carries_on():
    state = after(adoption(2), answer(10, 4))
    assert (state.due, state.lapses, state.started_on) == (day(30), 2, day(2))


@pytest.mark.parametrize(("given", "kept"), [(0, 1), (1, 1), (50_000, 36_500)])
def test_an_adopted_schedule_is_kept_within_the_limits(given, kept):
    state = after(adoption(0, interval=given, ease=100))
    assert (state.interval, state.ease) == (kept, 130)
