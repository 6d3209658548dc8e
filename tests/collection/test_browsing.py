from datetime import timedelta

import pytest
from click.testing import CliRunner

from quizzer.cli.cards import cards
from quizzer.collection.decks_off import decks_off, switch_deck
from quizzer.errors import QuizzerError
from quizzer.scheduling.events import EventKind
from quizzer.store import Selection
from quizzer.study.drill import Drill
from quizzer.study.drill_record import drill_is_due
from quizzer.study.agenda import todays_agenda
from quizzer.study.review import Review
from tests.helpers import numbered_cards, write_deck

TERMS = "T: Zig\nD: Goes left\n<!-- id: zig -->\n\nT: Zag\nD: Goes right\n<!-- tags: turn -->\n"


def test_states_and_the_lapsing_flag(home, open_collection, clock):
    write_deck(home, "mine", numbered_cards(5))
    collection = open_collection()

    def listed(standing):
        return collection.store.cards.matching(
            Selection("mine", standing=standing), collection.today
        )

    for _ in range(5):
        assert listed("lapsing") == []
        collection.rate("c1", 1)
        clock.advance(days=1)
    collection.rate("c2", 4)
    collection.record("c3", EventKind.SUSPEND)
    assert list(map(listed, ["new", "due", "learned", "suspended", "lapsing"])) == [
        ["c0", "c4"], ["c1"], ["c2"], ["c3"], ["c1"],
    ]  # fmt: skip
    assert Review(collection, Selection("mine")).advance().standing == "keeps lapsing"
    for _ in range(3):
        assert listed("lapsing") == ["c1"]
        clock.now += timedelta(days=collection.rate("c1", 4).state.interval)
    assert listed("lapsing") == []


def test_the_command_filters_by_tag_and_state(home):
    write_deck(home, "mine", TERMS)
    listed = CliRunner().invoke(cards, ["--deck", "mine", "--tag", "TURN", "--state", "New"])
    assert [line.split(" new ")[1].strip() for line in listed.stdout.splitlines()] == [
        "Goes right",
        "Zag",
    ]


def test_decks_that_are_off_are_studied_only_by_name(home, open_collection, clock):
    write_deck(home, "Mine", TERMS)
    collection = open_collection(decks_off="MINE")
    collection.rate("zig/term", 4)
    clock.advance(days=2)
    for deck in set(collection.store.cards.decks()) - {"Mine"}:
        switch_deck(collection, deck)
    assert todays_agenda(collection).entries == []
    assert not drill_is_due(collection)
    with pytest.raises(QuizzerError):
        Drill(collection)
    assert Drill(collection, Selection("Mine")).remaining == 2
    assert len(todays_agenda(collection, Selection("Mine")).due) == 1

    switch_deck(collection, "Mine")
    assert {entry.card.deck for entry in todays_agenda(collection).entries} == {"Mine"}
    assert decks_off(open_collection()) == set(collection.store.cards.decks()) - {"Mine"}
