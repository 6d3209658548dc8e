import re
from pathlib import Path

from quizzer.cards.deck import read_deck
from quizzer.cards.files import deck_files
from quizzer.curriculum import topics
from quizzer.typeset import untypeset
from tests.cards.reading import cards

ROOT = Path(__file__).parents[2]
DECKS = [read_deck(path) for path in deck_files([ROOT / "decks"])]
CARDS = [card for deck in DECKS for card in deck.cards]


def test_bundled_decks_load_without_faults():
    assert [str(fault) for deck in DECKS for fault in deck.faults] == []
    assert len(CARDS) >= 30
    assert {card.topic for card in CARDS} <= topics().keys()


def test_bundled_ids_are_explicit_and_unique():
    assert [card.front for card in CARDS if card.id.startswith("~")] == []
    assert len({card.id for card in CARDS}) == len(CARDS)


def test_every_bundled_formula_typesets():
    sides = [side for card in CARDS for side in (card.front, card.back)]
    assert [failure for side in sides for failure in untypeset(side)] == []


def test_a_blank_inside_a_formula_typesets():
    [card] = cards(r"C: $\frac{1}{1 + e^{ {{c1::-z::a_b}} }}$")
    assert not untypeset(card.front)
    assert not untypeset(card.back)


def test_the_manuals_example_makes_five_cards():
    manual = (ROOT / "docs/reference/decks.md").read_text(encoding="utf-8")
    example = re.search(r"```markdown\n(.*?)```", manual, re.DOTALL)[1]
    assert [card.deck for card in cards(example)] == ["Metrics"] * 5
