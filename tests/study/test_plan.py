from collections import Counter
from datetime import date, timedelta

import pytest

from quizzer.errors import QuizzerError
from quizzer.scheduling.recall import reviewed
from quizzer.scheduling.state import State
from quizzer.study.overview import overview
from quizzer.study.plan.inputs import items_of, set_plan
from quizzer.study.plan.outlook import outlook
from quizzer.study.plan.planner import Item, Planner, Terms
from quizzer.study.plan.today import PlannedReview, todays_share
from quizzer.study.summary import summarise
from tests.helpers import numbered_cards, write_deck

TODAY = date(2026, 3, 2)
BUNDLED = ["Skills", "Derivations", "Concepts", "Glossary"]


def planned(items, days, minutes):
    return list(Planner(items, Terms(TODAY, TODAY + timedelta(days), minutes)).days())


def known(name, *days_ago, seconds=60, grade=4):
    memory = None
    for ago in days_ago:
        memory = reviewed(memory, grade, TODAY - timedelta(ago))
    return Item(name, "", seconds, State(due=TODAY + timedelta(25), interval=38), memory)


@pytest.fixture
def mine(home, open_collection):
    write_deck(home, "mine", numbered_cards(60))
    collection = open_collection(decks_off=BUNDLED)
    set_plan(collection, "2026-03-16", 20)
    return collection


def test_unseen_cards_are_spread_early_and_reviewed_again(mine):
    plan = outlook(mine)
    assert plan.fits
    assert [day.day for day in plan.days] == [TODAY + timedelta(n) for n in range(14)]
    assert max(len(day.new) for day in plan.days) <= 8
    assert not any(day.new for day in plan.days[9:])
    times = Counter(card for day in plan.days for card in day.cards)
    assert (len(times), min(times.values()) >= 2) == (60, True)
    assert [day.day.day for day in plan.days if day.mock_minutes] == [4, 9, 14]


def test_what_does_not_fit_is_named_and_no_day_overruns(open_collection):
    collection = open_collection()
    set_plan(collection, "2026-03-12", 30)
    plan = outlook(collection)
    assert all(day.minutes <= 30 for day in plan.days)
    order = [card for day in plan.days for card in day.new]
    assert {*order, *plan.dropped} == {item.id for item in items_of(collection)}
    for place, card_id in enumerate(order):
        assert set(collection.entry(card_id).card.prerequisites) <= set(order[:place])
    assert f"The plan drops {len(plan.dropped)} unseen cards" in plan.markdown
    assert {topic.recall for topic in plan.topics} == {None}


def test_missed_days_raise_the_daily_share(mine, clock):
    before = len(todays_share(mine).day.new)
    clock.advance(days=6)
    share = todays_share(mine)
    assert (share.days_left, len(share.day.new) > before, outlook(mine).fits) == (8, True, True)


def test_todays_share_ends_once_done_and_leaves_the_due_dates_to_sm2(mine, clock):
    session = PlannedReview(mine, todays_share(mine).day)
    while session.advance():
        clock.advance(seconds=40)
        session.rate(4)
    assert {turn.result.state.due for turn in session.answered} == {TODAY + timedelta(1)}
    assert todays_share(mine).day.cards == []
    assert {item.seconds for item in items_of(mine)} == {50}  # their own 40, with the overhead


def test_a_card_due_after_the_interview_can_still_be_practised():
    assert any("far" in day.extra for day in planned([known("far", 20, 13)], 10, 5))


def test_extra_practice_goes_by_gain_for_the_time_with_a_floor():
    solid, fading = known("solid", 90, 80, 60, 3), known("fading", 12, 11)
    abandoned = known("abandoned", 80, seconds=200, grade=1)
    assert planned([solid, fading], 1, 1)[0].extra == ["fading"]
    assert planned([solid, fading, abandoned], 1, 5)[0].extra == ["abandoned", "fading"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2026-03-01", "past"),
        ("03/04/2026", "Cannot read"),
        ("2026-02-30", "Cannot read"),
        ("2040-01-01", "year"),
    ],
)
def test_a_bad_date_is_refused_and_the_old_one_kept(mine, typed, cause):
    with pytest.raises(QuizzerError, match=cause):
        set_plan(mine, typed, 45)
    assert (mine.settings.interview_date, mine.settings.plan_minutes) == (date(2026, 3, 16), 20)


def test_the_plan_ends_after_the_day(mine, clock):
    clock.advance(days=14)
    assert "Interview today" in todays_share(mine).headline
    clock.advance(days=1)
    assert todays_share(mine) is None


def test_the_verdict_names_topics_left_out_and_blames_time_only_when_it_is_short(open_collection):
    collection = open_collection()
    set_plan(collection, "2026-03-05", 15)
    plan = outlook(collection)
    started = {collection.entry(card).card.topic for day in plan.days for card in day.new}
    assert f"It leaves {len(plan.topics) - len(started)} topics unstarted" in plan.markdown
    set_plan(collection, "2026-03-12", 720)
    assert outlook(collection).fits


def test_the_eve_starts_what_is_left_as_was_foretold_and_the_day_itself_nothing():
    items = [Item(str(n), "", 40) for n in range(9)]
    assert planned(items, 3, 2)[-1].new
    assert planned(items, 1, 2)[0].new
    assert not planned(items, 0, 2)[0].new


def test_a_sibling_that_waits_a_day_is_no_shortfall():
    due = State(due=TODAY, interval=6)
    [day] = planned([Item(name, "", 20, due, family="f") for name in "ab"], 1, 30)
    assert (day.due, day.postponed) == (["a"], 0)


def test_the_home_screen_and_the_summary_follow_the_share(mine):
    today = overview(mine)
    assert today.figures[:2] == (0, len(today.share.day.new))
    assert len(today.queue.new) > len(today.share.day.new)
    session = PlannedReview(mine, today.planned)
    while session.advance():
        session.rate(4)
    assert summarise(session).left_today == 0
