"""How the topics' levels steer the drill and mocks."""

from quizzer.collection import Collection
from quizzer.collection.levels import level_of
from quizzer.settings import Level
from quizzer.store import Entry

# How often a card comes up. A skipped topic's cards come up only when it is asked for by name.
EMPHASIS = {Level.FOCUS: 3.0, Level.NORMAL: 1.0, Level.KNOWN: 1 / 3, Level.SKIP: 1.0}


def is_available(entry: Entry, collection: Collection, *, asked_for: str = "") -> bool:
    card, state = entry.card, entry.state
    if state.suspended or state.is_resting(collection.today):
        return False
    return card.topic == asked_for or level_of(card, collection.settings) is not Level.SKIP
