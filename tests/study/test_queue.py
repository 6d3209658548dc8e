from itertools import pairwise

from quizzer.scheduling.events import Activity, EventKind
from quizzer.store import Selection
from quizzer.study.agenda import todays_agenda
from tests.helpers import numbered_cards, write_deck

MINE = Selection(deck="mine")


def ids(entries):
    return [entry.card.id for entry in entries]


def test_the_first_day_mixes_decks_and_keeps_to_the_cap(open_collection):
    queue = todays_agenda(open_collection(new_per_day=8))
    assert len(queue.new) == 8
    assert {"Glossary", "Concepts"} <= {entry.card.deck for entry in queue.new}
    assert queue.minutes > 0


def test_started_cards_use_up_the_cap_until_tomorrow(clock, open_collection):
    collection = open_collection(new_per_day=3)
    collection.rate("hinge", 4)
    assert len(todays_agenda(collection).new) == 2
    clock.advance(days=1)
    queue = todays_agenda(collection)
    assert (len(queue.new), ids(queue.due)) == (3, ["hinge"])


def test_a_new_card_missed_in_practice_goes_to_the_front(home, open_collection):
    write_deck(home, "mine", numbered_cards(400))
    collection = open_collection()
    collection.record("c399", EventKind.ANSWER, activity=Activity.PRACTICE, grade=1)
    assert ids(todays_agenda(collection).new)[0] == "c399"


def test_three_weeks_away_gives_a_capped_queue_and_the_size_of_the_backlog(
    home, clock, open_collection
):
    write_deck(home, "mine", numbered_cards(300))
    collection = open_collection()
    for number in range(300):
        collection.rate(f"c{number}", 4)
    clock.advance(days=21)
    queue = todays_agenda(collection)
    assert (len(queue.due), queue.backlog) == (100, 200)
    collection.rate("c0", 4)
    queue = todays_agenda(collection)
    assert (len(queue.due), queue.backlog) == (99, 200)


def test_the_backlog_goes_by_lateness_relative_to_the_interval(home, clock, open_collection):
    write_deck(home, "mine", numbered_cards(2))
    collection = open_collection()
    for card_id, days in [("c0", 1), ("c0", 10), ("c1", 3)]:
        collection.rate(card_id, 4)
        clock.advance(days=days)
    assert ids(todays_agenda(collection).due) == ["c1", "c0"]  # 2 days of 1, then 7 days of 6


def test_topics_take_turns(home, clock, open_collection):
    write_deck(home, "mine", numbered_cards(3, "a", "svm") + numbered_cards(3, "b", "bayes"))
    collection = open_collection()
    for entry in collection.store.cards.search(MINE):
        collection.rate(entry.card.id, 4)
    clock.advance(days=1)
    topics = [entry.card.topic for entry in todays_agenda(collection).due]
    assert len(topics) == 6
    assert all(one != other for one, other in pairwise(topics))


def test_siblings_wait_for_another_day(home, clock, open_collection):
    write_deck(home, "mine", "C: F1 combines [precision] and [recall]\n")
    collection = open_collection()
    [first] = ids(todays_agenda(collection, MINE).new)
    collection.rate(first, 4)
    assert todays_agenda(collection, MINE).entries == []
    clock.advance(days=1)
    collection.rate(first, 4)
    clock.advance(days=1)
    [second] = ids(todays_agenda(collection, MINE).entries)
    assert second != first


def test_a_card_that_came_with_a_schedule_and_no_answers_falls_due(home, open_collection):
    write_deck(home, "mine", numbered_cards(1))
    collection = open_collection(new_per_day=0)
    schedule = {"due": "2026-03-01", "interval": 9, "ease": 200, "passes_running": 2, "lapses": 0}
    collection.record("c0", EventKind.ADOPT, detail=schedule)
    assert [entry.card.id for entry in todays_agenda(collection).entries] == ["c0"]
