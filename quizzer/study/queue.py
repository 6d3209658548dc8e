"""Which cards today's review asks, and in what order."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from heapq import heappop, heappush
from itertools import groupby, islice, zip_longest

from quizzer.card import CardKind
from quizzer.collection import Collection
from quizzer.collection.decks_off import in_study
from quizzer.store import Entry, Selection

FLASHCARD_SECONDS = 15


@dataclass(frozen=True)
class Queue:
    day: date
    due: list[Entry]
    new: list[Entry]
    repeats: list[Entry]
    is_capped: bool  # more may be due

    @property
    def entries(self) -> list[Entry]:
        return self.due + self.new + self.repeats

    @property
    def due_count(self) -> int:
        return len(self.due) + len(self.repeats)

    @property
    def minutes(self) -> int:
        return math.ceil(sum(map(expected_seconds, self.entries)) / 60)


def expected_seconds(entry: Entry) -> float:
    usual = entry.state.pace or entry.card.par_seconds or FLASHCARD_SECONDS
    return usual if entry.state.reviews else usual * 1.5  # there is more to read the first time


def todays_queue(collection: Collection, selection: Selection | None = None) -> Queue:
    selection = in_study(collection, selection)
    day, cards, settings = collection.today, collection.store.cards, collection.settings
    seen = cards.graded_on(day)
    siblings = _OneOfAFamily(seen)

    due_room = max(0, settings.due_per_day - sum(e.state.met_due_on == day for e in seen))
    due = list(islice(filter(siblings.admit, cards.due(day, selection)), due_room))

    started = Counter(entry.card.deck for entry in seen if entry.state.started_on == day)
    new_room = max(0, settings.new_per_day - started.total())
    candidates = new_cards(collection, selection, started)
    new = list(islice(filter(siblings.admit, candidates), new_room))

    repeats = cards.repeats(day, selection)
    return Queue(day, _interleaved(due, day), new, repeats, is_capped=len(due) == due_room)


def backlog_behind(queue: Queue, collection: Collection) -> int:
    """How many cards of the whole collection are due, but past today's cap."""
    if not queue.is_capped:
        return 0
    return collection.store.cards.count_due(queue.day, in_study(collection)) - len(queue.due)


class _OneOfAFamily:
    """Siblings give each other away, so the first of a family to come up has the day to itself."""

    def __init__(self, seen: Iterable[Entry]) -> None:
        self._chosen = {entry.card.family: entry.card.id for entry in seen}

    def admit(self, entry: Entry) -> bool:
        card = entry.card
        return not card.family or self._chosen.setdefault(card.family, card.id) == card.id


def _interleaved(due: list[Entry], day: date) -> list[Entry]:
    """Topics take turns among cards that are equally late."""
    ordered: list[Entry] = []
    for _, equally_late in groupby(due, lambda entry: entry.state.lateness(day)):
        by_topic = defaultdict(list)
        for entry in equally_late:
            by_topic[entry.card.topic].append(entry)
        ordered += (entry for turn in zip_longest(*by_topic.values()) for entry in turn if entry)
    return ordered


def new_cards(
    collection: Collection, selection: Selection, started: Counter[str] | None = None
) -> Iterator[Entry]:
    """Cards missed elsewhere, then the decks in turn, the first turn passing round daily."""
    day, cards, started = collection.today, collection.store.cards, started or Counter()
    missed = cards.missed_while_new(day, selection)
    yield from missed
    given = {entry.card.id for entry in missed}
    # Interview questions belong to mocks, until one is missed there or its deck is asked for.
    left_out = [] if selection.deck else [CardKind.INTERVIEW]

    def after_prerequisites(entry: Entry) -> Iterator[Entry]:
        for name in entry.card.prerequisites:
            if name not in given and (unmet := cards.get_new(name, day, selection)):
                yield from after_prerequisites(unmet)
        if entry.card.id not in given:
            given.add(entry.card.id)
            yield entry

    def lane(deck: str) -> Iterator[Entry]:
        for entry in cards.new(day, replace(selection, deck=deck, subdecks=()), left_out):
            yield from after_prerequisites(entry)

    # One card a turn, so that a long chain of prerequisites cannot fill a day.
    chosen = [selection.deck, *selection.subdecks]
    decks = chosen if selection.deck else cards.decks_with_new_cards()
    rota = sorted(
        (started[deck], (seat - day.toordinal()) % len(decks), lane(deck))
        for seat, deck in enumerate(decks)
    )
    while rota:
        turn, seat, waiting = heappop(rota)
        if entry := next(waiting, None):
            yield entry
            heappush(rota, (turn + 1, seat, waiting))
