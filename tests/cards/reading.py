from pathlib import Path

from quizzer.cards.deck import parse_deck


def parse(text):
    return parse_deck(text, Path("deck.md"))


def cards(text):
    deck = parse(text)
    assert deck.faults == ()
    return deck.cards


def sides(text):
    return [(card.front, card.back) for card in cards(text)]


def ids(text):
    return [card.id for card in cards(text)]
