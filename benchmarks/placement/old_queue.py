"""The daily queue as it was before lessons and levels: the decks in turn, 12 new cards a day."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice, zip_longest

from quizzer.card import Card
from quizzer.collection.catalogue import catalogue
from quizzer.scheduling.state import State

NEW_PER_DAY, DUE_PER_DAY = 12, 100


class OldQueue:
    def __init__(self, cards: list[Card]) -> None:
        self.states = {card.id: State() for card in cards}
        self._cards = {card.id: card for card in cards}
        # A deck gave the first card of each file, then the second of each, and so on.
        files: dict[str, list[Card]] = defaultdict(list)
        written = (card for card in cards if card.id not in catalogue())
        for card in [*catalogue().values(), *sorted(written, key=lambda c: (c.path, c.line))]:
            if card.id in self._cards:
                files[card.path].append(card)
        self._decks: dict[str, list[Card]] = defaultdict(list)
        for card in _in_turn(files.values()):
            self._decks[card.deck].append(card)

    def cards_for(self, day: date) -> list[Card]:
        families: dict[str, str] = {}

        def is_first_of_family(card: Card) -> bool:
            return not card.family or families.setdefault(card.family, card.id) == card.id

        due = [card for card in self._cards.values() if self.states[card.id].is_due(day)]
        due.sort(key=lambda card: (-self.states[card.id].lateness(day), card.id))
        return [
            *islice(filter(is_first_of_family, due), DUE_PER_DAY),
            *islice(filter(is_first_of_family, self.new_cards(day)), NEW_PER_DAY),
        ]

    def new_cards(self, day: date) -> Iterator[Card]:
        """The first turn passes round from day to day, and prerequisites come first."""
        given = {name for name, state in self.states.items() if not state.is_new}

        def lane(cards: Iterable[Card]) -> Iterator[Card]:
            for card in cards:
                if card.id not in given:
                    yield from lane(self._cards[name] for name in card.prerequisites)
                if card.id not in given:
                    given.add(card.id)
                    yield card

        waiting = {card.deck for card in self._cards.values() if card.id not in given}
        decks = sorted({*waiting, "Interview"})  # which had a seat, but gave no cards
        first = day.toordinal() % len(decks)
        return _in_turn(lane(self._decks[deck]) for deck in decks[first:] + decks[:first])


def _in_turn(lanes: Iterable[Iterable[Card]]) -> Iterator[Card]:
    return (card for turn in zip_longest(*lanes) for card in turn if card)
