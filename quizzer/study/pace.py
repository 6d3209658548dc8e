"""How long cards take."""

from quizzer.card import Card
from quizzer.store import Entry

FLASHCARD_SECONDS = 15
LESSON_SECONDS = 90


def par_seconds(card: Card) -> float:
    return card.par_seconds or FLASHCARD_SECONDS


def expected_seconds(entry: Entry) -> float:
    usual = entry.state.pace or par_seconds(entry.card)
    return usual if entry.state.reviews else usual * 1.5  # there is more to read the first time
