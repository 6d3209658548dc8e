"""Words that people put beside, or in place of, an answer."""

import pytest

from quizzer.answers import preview
from quizzer.problem import Choice, Part, PartKind


@pytest.mark.parametrize("text", ["16x", "16 mm", "16s", "(4*4) updates", "16 Nats", "2 x 8"])
def test_a_unit_is_ignored(text):
    assert preview(Part("a", "", PartKind.NUMBER, 1.0), text).message == "reads as 16"


@pytest.mark.parametrize(
    ("text", "readable"), [("diverges", True), ("slowly", False), ("settle", False)]
)
def test_a_word_names_a_choice_only_if_it_is_that_choices_alone_and_not_denied(text, readable):
    options = ["it slowly converges", "it slowly diverges", "it does not settle"]
    choices = tuple(map(Choice, "abc", options))
    assert preview(Part("a", "", PartKind.CHOICE, "a", choices=choices), text).readable == readable
