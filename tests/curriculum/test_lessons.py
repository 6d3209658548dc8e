"""What every lesson promises. `pytest -k TOPIC` runs one topic's."""

from dataclasses import replace

import pytest
from rich.cells import cell_len

from quizzer import typeset
from quizzer.collection.catalogue import catalogue
from quizzer.collection.lesson_checks import check_lessons
from quizzer.curriculum import topics
from quizzer.curriculum.lessons import lessons, place_of_card
from quizzer.errors import QuizzerError
from quizzer.generators import solve_given
from quizzer.store import Selection

TWO_SCREENS = 41
ORDER = {name: place for place, name in enumerate(lessons())}


@pytest.mark.parametrize("lesson", lessons().values(), ids=lambda it: f"{it.topic}-{it.id}")
def test_a_lesson_fits_two_screens_and_comes_after_what_it_needs(lesson):
    lines = typeset.plain(lesson.text, 76).splitlines()
    assert 10 <= len(lines) <= TWO_SCREENS
    assert max(map(cell_len, lines)) <= 76
    assert len(lesson.title) <= 48
    assert not list(typeset.untypeset(lesson.text))
    assert "**The usual trap.**" in lesson.text
    assert all(ORDER[name] < ORDER[lesson.id] for name in lesson.header.prerequisites)
    if lesson.header.picture:
        problem = solve_given(lesson.header.picture, lesson.header.givens)
        assert problem.picture or problem.sketch


@pytest.mark.parametrize("topic", topics())
def test_a_card_is_taught_after_its_prerequisites(topic):
    def taught_at(card_id):
        place = place_of_card(card_id)
        assert place, f"List {card_id} in a lesson."
        return not place.is_core, ORDER[place.lesson.id], place.position

    for card in catalogue().values():
        for name in card.prerequisites if card.topic == topic else ():
            # A core card may rest on a depth card, which its lesson's text then stands in for.
            assert taught_at(name)[1:] < taught_at(card.id)[1:] or taught_at(name)[0], (
                name,
                card.id,
            )


def test_a_card_without_a_lesson_is_named(open_collection):
    cards = [entry.card for entry in open_collection().store.cards.search(Selection())]
    with pytest.raises(QuizzerError, match="forgotten must be listed under core or depth"):
        check_lessons([*cards, replace(cards[0], id="forgotten")])
    with pytest.raises(QuizzerError, match="No card is called 'svm-margin'"):
        check_lessons([card for card in cards if card.id != "svm-margin"])
