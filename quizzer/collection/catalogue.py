"""The cards that come with their own marking: skills and derivations."""

from quizzer.card import Card
from quizzer.curriculum import derivation_files, skill_files, topics
from quizzer.curriculum.prerequisites import check_prerequisites
from quizzer.curriculum.tables import place_of
from quizzer.derivations import read_derivations
from quizzer.errors import QuizzerError
from quizzer.generators import read_skills


def catalogue() -> dict[str, Card]:
    """Returns the cards by id, in teaching order, after checking their ids and prerequisites."""
    cards = [card for path in skill_files() for card in read_skills(path)]
    cards += (card for path in derivation_files() for card in read_derivations(path))
    order = list(topics())
    by_id: dict[str, Card] = {}
    for card in sorted(cards, key=lambda card: order.index(card.topic)):
        if (first := by_id.setdefault(card.id, card)) is not card:
            raise QuizzerError(
                f"{place_of(card.path, card.id)}: This id is already used in {first.path}. "
                "Change the newer one."
            )
    graph = {card.id: card.prerequisites for card in by_id.values()}
    check_prerequisites(graph, "skill or derivation", lambda name: place_of(by_id[name].path, name))
    return by_id
