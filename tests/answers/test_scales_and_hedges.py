"""Words that change a value must change it by the right amount, and a hedge never passes."""

from dataclasses import replace

import pytest

from quizzer.problem import Choice, PartKind, Term
from tests.answers.parts import marked, part

YES = part("yes", choices=(Choice("yes"), Choice("no")))
RIDGE = part("a", choices=(Choice("a", "Ridge"), Choice("b", "Lasso")))


@pytest.mark.parametrize(
    ("unit", "key", "texts"),
    [
        ("seconds", 7200, ["2 hours", "120 minutes", "7200000 ms"]),
        ("bytes", 2 * 10**12, ["2 TB", "2000 GB", "2000000 MB", "2000000000 kB"]),
        ("metres", 2000, ["2 km", "200000 cm", "2000000 mm"]),
        ("grams", 2000, ["2 kg"]),
        ("all", 2 * 10**12, ["2 trillion", "2000 billion", "2000bn", "2000B", "2T"]),
    ],
)
def test_a_unit_or_a_size_word_scales_exactly(unit, key, texts):
    asked = replace(part(key, kind=PartKind.INTEGER), prompt=f"The amount, in {unit}")
    assert [text for text in texts if marked(asked, text).verdict == "right"] == texts


@pytest.mark.parametrize(
    ("asked", "text"),
    [
        (RIDGE, "a, maybe"),
        (RIDGE, "a (not)"),
        (YES, "yes, maybe"),
        (YES, "yes, I am not sure"),
        (part(4.0), "5 or x = 4"),
        (part(4.0), "not x = 4"),
        (part(4, kind=PartKind.INTEGER), "4 or 10/2"),
        (part(1.0), "0*tan(pi/2) + 1"),
    ],
)
def test_an_open_or_undefined_answer_is_asked_again(asked, text):
    assert marked(asked, text).verdict == "unreadable"


def test_a_hundredth_of_the_key_is_asked_again_only_for_a_percentage():
    assert marked(part(10.6), "0.106").verdict == "wrong"
    assert marked(part(10.6, in_percent=True), "55").verdict == "wrong"


def test_an_amount_in_thousands_may_be_typed_in_full():
    asked = part(2.5, power_of_ten=3)
    assert [marked(asked, text).verdict for text in ("2500", "2600")] == ["right", "wrong"]


def test_only_the_term_asked_for_is_right():
    terms = tuple(Term(name, name, (), "") for name in ("recall", "precision"))
    asked = part("recall", kind=PartKind.TERM, terms=terms)
    assert [marked(asked, term.name).verdict for term in terms] == ["right", "mistake"]


def test_one_choice_may_end_in_a_separator_but_two_are_asked_again():
    assert [marked(RIDGE, text).verdict for text in ("a;", "a; b")] == ["right", "unreadable"]
