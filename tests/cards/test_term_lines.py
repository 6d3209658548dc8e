from pathlib import Path

import pytest

from quizzer.answers import Verdict, mark
from quizzer.card import CardKind
from quizzer.cards.deck import parse_deck
from quizzer.cards.notes import NoteContent
from quizzer.cards.writing import write_note
from quizzer.study.glossary import Glossary
from tests.transfer.moving import bring, entries, take, write

BARE = "T: Test set\nAlso: test data\nD: The data that is used to test a model.\n"
LINES = "Near: holdout set; P(a, b)\nClue: It is kept aside; $x_1$,\nuntil the end.\n"
FULL = BARE.replace("D:", f"{LINES}D:")
NEAR, CLUE = ("holdout set", "P(a, b)"), "It is kept aside; $x_1$, until the end."


def read(text):
    return parse_deck(text, Path("mine.md"))


@pytest.mark.parametrize("text", [FULL, FULL.replace("Near:", " near :").replace("\n", "\r\n")])
def test_the_lines_change_no_id_and_no_side(text):
    def faces(deck):
        return [(card.id, card.front, card.back, card.aliases) for card in deck.cards]

    deck = read(text)
    assert (faces(deck), deck.faults) == (faces(read(BARE)), ())
    assert (deck.cards[0].near_names, deck.cards[0].clue) == (NEAR, CLUE)


def test_the_clue_is_asked_and_a_near_name_is_asked_again():
    term = read(FULL).cards[0]
    problem = Glossary([term]).recall(term)
    assert problem.prompt == CLUE
    assert problem.steps[-1].text.endswith("The data that is used to test a model.")
    assert mark(problem, {"term": "holdout set"})[0].verdict is Verdict.IMPRECISE


def test_elsewhere_the_lines_are_still_text():
    deck = read("Q: Who?\nClue: a bird\nA: Robin\nNear: home\n\nT: Zoom\nD: Two.\nNear: in\n")
    basic, term, _ = deck.cards
    assert (basic.front, basic.back) == ("Who?\nClue: a bird", "Robin\nNear: home")
    assert (term.front, term.near_names) == ("Two.\nNear: in", ())
    [warning] = deck.faults
    assert (warning.line, warning.is_error) == (8, False)


def test_an_imported_side_cannot_become_a_clue():
    _, (term, _) = write_note(NoteContent("x", CardKind.TERM, "Zoom\nClue: in", "It\nNear: by"))
    assert (term.clue, term.near_names) == ("", ())


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.apkg"])
def test_the_lines_survive_an_export(machine, tmp_path, name):
    laptop, desktop = machine("laptop"), machine("desktop")
    write(laptop, FULL)
    path = take(laptop, tmp_path / name)
    for collection in (desktop, laptop):
        bring(collection, path)
        term, _ = (entry.card for entry in entries(collection))
        assert (term.back, term.aliases) == ("Test set", ("test data",))
        assert (term.front, term.near_names, term.clue) == (read(BARE).cards[0].front, NEAR, CLUE)
