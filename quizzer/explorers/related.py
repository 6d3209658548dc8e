"""Which explorer shows the idea behind a card.

A topic may name one explorer for all its cards, in data/topics.toml. Single cards are listed under
an explorer's name in data/explorers/<topic>.toml, and that choice comes first.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from quizzer import bundled
from quizzer.card import Card
from quizzer.curriculum import topic_files, topics
from quizzer.curriculum.tables import place_of, read_tables, require_known
from quizzer.errors import QuizzerError
from quizzer.explorers import LISTINGS, Listing, find


@dataclass(frozen=True)
class _Table:
    cards: tuple[str, ...]


def related(card: Card) -> Listing | None:
    listed = explorers_by_card().get((card.topic, _written_id(card)))
    return listed or explorers_by_topic().get(card.topic)


@cache
def explorers_by_topic() -> Mapping[str, Listing]:
    return {
        name: _find(place_of(bundled.TOPICS_FILE, name), topic.explorer)
        for name, topic in topics().items()
        if topic.explorer
    }


@cache
def explorers_by_card() -> Mapping[tuple[str, str], Listing]:
    """Each key is a topic and the id of one of its cards."""
    found = {}
    for place, topic, card_id, listing in _listed_cards():
        if (topic, card_id) in found:
            raise QuizzerError(f"{place}: {card_id} is listed twice in this file. Remove one.")
        found[topic, card_id] = listing
    return found


def check_listed_cards(cards: Iterable[Card]) -> None:
    """Checks that each id in data/explorers/ belongs to a card of that file's topic."""
    ids: dict[str, set[str]] = {topic: set() for topic in topics()}
    for card in cards:
        ids[card.topic].add(_written_id(card))
    for place, topic, card_id, _ in _listed_cards():
        require_known(place, "card of this topic", card_id, ids[topic])


def _listed_cards() -> Iterator[tuple[str, str, str, Listing]]:
    for path in topic_files("explorers"):
        for name, table in read_tables(path, _Table).items():
            place = place_of(path, name)
            listing = _find(place, name)
            for card_id in table.cards:
                yield place, path.stem, card_id, listing


def _find(place: str, name: str) -> Listing:
    require_known(place, "explorer", name, [listing.name for listing in LISTINGS])
    return find(name)


def _written_id(card: Card) -> str:
    """The cards made from one cloze or term share the id that is written in the deck."""
    return card.id.partition("/")[0]
