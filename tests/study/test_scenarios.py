import pytest

from quizzer.scheduling.events import Activity, EventKind
from quizzer.study.agenda import todays_agenda
from tests.helpers import numbered_cards, write_deck

# Neither their ids nor their places in the file are in the scenario's order.
STAGES = ["s5", "s2", "s7", "s1", "s6", "s3", "s4"]


@pytest.fixture
def collection(no_bundled_cards, home, open_collection, clock):
    following = dict(zip(STAGES, [f"<!-- next: {name} -->\n" for name in STAGES[1:]], strict=False))
    notes = (
        f"Q: Stage {name}?\nA: Key points:\n- One.\n<!-- id: {name} -->\n{following.get(name, '')}"
        for name in sorted(STAGES)
    )
    write_deck(home, "scenario", "\n".join(notes))
    write_deck(home, "mine", numbered_cards(40))
    collection = open_collection(new_per_day=12)
    for name in [*STAGES, "c0", "c1"]:
        clock.advance(minutes=1)
        collection.record(name, EventKind.ANSWER, activity=Activity.PRACTICE, grade=1)
    return collection


def study(collection, clock):
    """Looks at the agenda afresh after every answer, and returns the day's cards."""
    asked = []
    while entries := todays_agenda(collection).entries:
        asked.append(entries[0].card.id)
        collection.rate(asked[-1], 4)
    clock.advance(days=1)
    return asked


def test_a_missed_scenario_returns_in_order_in_a_third_of_the_slots(collection, clock):
    first = study(collection, clock)
    assert (len(first), first[:4]) == (12, STAGES[:4])
    assert not {*STAGES, "c0", "c1"} & set(first[4:])
    second = study(collection, clock)
    assert second[8:16] == [*STAGES, "c1"]
    assert "c0" not in second


@pytest.mark.parametrize("cap", [3, 50])
def test_stages_that_fall_due_together_keep_their_order(collection, clock, cap):
    collection.remember("new_per_day", 0)
    collection.remember("due_per_day", cap)
    for name in sorted(STAGES):
        collection.rate(name, 4)
        clock.advance(hours=6)
    clock.advance(days=3)
    assert [entry.card.id for entry in todays_agenda(collection).due] == STAGES[:cap]
