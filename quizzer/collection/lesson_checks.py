"""Checks the bundled lessons against the bundled cards. The first fault raises a QuizzerError."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from quizzer import generators
from quizzer.card import Card, CardKind
from quizzer.curriculum import topics
from quizzer.curriculum.lessons import Lesson, is_core, lesson_of, lessons, place_of_card
from quizzer.curriculum.prerequisites import check_prerequisites
from quizzer.curriculum.tables import require_known
from quizzer.errors import QuizzerError
from quizzer.explorers import LISTINGS

MOST_CORE_SHARE = 0.4


def check_lessons(cards: Sequence[Card]) -> None:
    graph = {name: lesson.header.prerequisites for name, lesson in lessons().items()}
    check_prerequisites(graph, "lesson", lambda name: str(lessons()[name].path))
    names = {name for card in cards for name in (card.id, card.id.partition("/")[0])}
    for lesson in lessons().values():
        _check_header(lesson, names)
    for card in cards:
        if needs_lesson(card):
            _check_place(card)
    total = Counter(card.topic for card in cards)
    for topic, core in Counter(card.topic for card in cards if is_core(card.id)).items():
        if core > MOST_CORE_SHARE * total[topic]:
            raise QuizzerError(
                f"data/lessons/{topic}: {core} of its {total[topic]} cards are core, which is over "
                f"{MOST_CORE_SHARE:.0%}. Move some to depth."
            )


def needs_lesson(card: Card) -> bool:
    """Scenarios and stories have no lesson. Their files are not named after a topic."""
    return card.kind is not CardKind.INTERVIEW or Path(card.path).stem in topics()


def _check_header(lesson: Lesson, card_names: set[str]) -> None:
    header, place = lesson.header, str(lesson.path)
    namesake = lesson_of(lesson.id)
    if lesson.id in topics() or (lesson.id in card_names and namesake is not lesson):
        raise QuizzerError(
            f"{place}: A topic or another lesson's card has this id. Rename the file."
        )
    for name in (*header.core, *header.depth):
        require_known(place, "card", name, card_names)
    if header.explorer:
        require_known(place, "explorer", header.explorer, [each.name for each in LISTINGS])
    if header.picture:
        require_known(f"{place}, picture", "skill", header.picture, generators.skills())


def _check_place(card: Card) -> None:
    where = f"{card.path}:{card.line}" if card.line else card.path
    place = place_of_card(card.id)
    if place is None or place.lesson.topic != card.topic:
        raise QuizzerError(
            f"{where}: {card.id} must be listed under core or depth in one lesson of "
            f"data/lessons/{card.topic}/."
        )
    if place.is_core and card.kind is CardKind.INTERVIEW:
        raise QuizzerError(f"{place.lesson.path}: {card.id} is an open question. Move it to depth.")
