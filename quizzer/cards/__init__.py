"""Markdown deck files, read into cards. docs/decks.md describes the format."""

from quizzer.cards.deck import Deck, parse_deck, read_deck
from quizzer.cards.faults import Fault
from quizzer.cards.files import deck_files

__all__ = ["Deck", "Fault", "deck_files", "parse_deck", "read_deck"]
