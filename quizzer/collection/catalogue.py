"""The cards that come with their own marking: skills and derivations."""

from quizzer import derivations, generators
from quizzer.card import Card
from quizzer.topics import TOPICS


def catalogue() -> dict[str, Card]:
    """By id, in teaching order."""
    cards = [*generators.skills().values(), *derivations.derivations().values()]
    order = list(TOPICS)
    return {card.id: card for card in sorted(cards, key=lambda card: order.index(card.topic))}
