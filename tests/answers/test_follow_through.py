"""When a wrong earlier answer, carried forward correctly, earns credit for the method."""

import pytest

from quizzer.answers import mark
from quizzer.problem import Choice
from tests.answers.parts import part, problem


def last_verdict(parts, *texts):
    typed = {each.id: text for each, text in zip(parts, texts, strict=True)}
    return mark(problem(*parts), typed)[-1].verdict


@pytest.mark.parametrize(
    ("first", "formula", "texts", "earns"),
    [
        (part(4.0), lambda x: x + 3, ("5", "8"), True),
        (part(4.0), lambda x: x + 3, ("1", "4"), True),
        (part(4.0), lambda x: x + 3, ("0.001", "3.001"), True),
        (part(4.0), lambda x: x + 3, ("0", "3"), False),
        (part(4.0), lambda x: x + 3, ("2e-9", "3"), False),
        (part(4.0, 0.0), lambda x: x + 3, ("0", "3"), True),
        (part(4.0, 9.0), lambda x: x + 3, ("0", "3"), False),
        (part(4.0), lambda x: x - 1, ("1", "0"), False),
        (part(4.0), lambda x: -x, ("-1", "1"), False),
        (part(4.0), lambda x: x - 1, ("2", "1"), True),
        (part(4.0), lambda x: x * x / 5, ("5", "5"), False),
        (part(4.0), lambda x: x, ("5", "5"), True),
        (part((1.0, 2.0)), sum, ("4, 4", "8"), True),
        (part((1.0, 2.0)), sum, ("0, 4", "4"), True),
        (part((1.0, 2.0, 3.0)), sum, ("4, 4, 5", "13"), True),
        (part((1.0, 2.0, 3.0)), sum, ("4, 4, 4", "12"), False),
        (part((1.0, 1.0, 3.0)), sum, ("4, 4, 4", "12"), False),
        (part((1.0, 2.0, 3.0, 4.0)), sum, ("4, 4, 4, 4", "16"), False),
        (part((2.0, 2.0, 2.0)), sum, ("4, 4, 4", "12"), True),
    ],
)
def test_a_method_earns_credit_but_a_guess_does_not(first, formula, texts, earns):
    second = part(formula(first.answer), id="y", follow_through=lambda got: formula(got["x"]))
    assert last_verdict([first, second], *texts) == ("follow-through" if earns else "wrong")


@pytest.mark.parametrize(
    ("texts", "verdict"), [(("0", "5", "10"), "follow-through"), (("5", "0", "0"), "wrong")]
)
def test_only_the_answers_that_the_formula_uses_can_be_guesses(texts, verdict):
    doubled = part(8.0, id="z", follow_through=lambda got: 2 * got["y"])
    assert last_verdict([part(3.0), part(4.0, id="y"), doubled], *texts) == verdict


@pytest.mark.parametrize(
    ("texts", "verdict"),
    [(("-5", "no"), "follow-through"), (("5", "no"), "wrong"), (("0", "no"), "wrong")],
)
def test_a_choice_can_follow_from_a_wrong_number(texts, verdict):
    is_positive = part(
        "yes",
        id="y",
        choices=(Choice("yes"), Choice("no")),
        follow_through=lambda got: "yes" if got["x"] > 0 else "no",
    )
    assert last_verdict([part(4.0), is_positive], *texts) == verdict


@pytest.mark.parametrize("first", ["0.81", "0.8"], ids=["right", "asked-again"])
def test_only_a_wrong_answer_is_carried_forward(first):
    excess = part(1.25, id="y", follow_through=lambda got: 100 * got["x"] - 80)
    assert last_verdict([part(0.8125), excess], first, f"100*{first} - 80") == "wrong"


def test_ans_is_not_right_merely_because_its_unrounded_value_is_undefined():
    assert last_verdict([part(0.8125), part(7.0, id="y")], "0.81", "ln(0.811 - ans)") == "wrong"
