import math
import random
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

import pytest

from quizzer.answers import Preview, confusable, mark, preview
from quizzer.problem import Choice, PartKind
from tests.answers.parts import marked, part, problem

W = part((0.5, 0.5), id="w")
WIDTH = part(math.sqrt(8), 2.0, id="width", follow_through=lambda got: 2 / math.hypot(*got["w"]))


@pytest.mark.parametrize(
    ("typed", "verdicts"),
    [
        ({"w": "1, 1", "width": "1.41"}, ["wrong", "follow-through"]),
        ({"w": "1, 0", "width": "2"}, ["wrong", "follow-through"]),
        ({"w": "1, 1", "width": "2"}, ["wrong", "mistake"]),
        ({"width": "2.83", "w": "1, 1"}, ["wrong", "right"]),
        ({"w": "0, 0", "width": "0"}, ["wrong", "wrong"]),
        ({"w": "1,", "width": "1.41"}, ["unreadable", "wrong"]),
        ({"width": "1.41"}, ["wrong"]),
    ],
)
def test_follow_through(typed, verdicts):
    assert [each.verdict for each in mark(problem(W, WIDTH), typed)] == verdicts


@pytest.mark.parametrize("result", [None, math.nan, math.inf, 1j, (1.0, 1.0)])
def test_a_formula_that_leads_nowhere_earns_nothing(result):
    later = part(5.0, follow_through=lambda _: result)
    assert mark(problem(W, later), {"w": "1, 1", "x": "1"})[1].verdict == "wrong"


@pytest.mark.parametrize(
    ("asked", "text", "said"),
    [
        (part(0.8125, 0.1875), "0.1875", "Why 0."),
        (part(0.8125), "-0.81", "sign"),
        (part(0.8125), "81.25", "100 times too large"),
        (part(0.8125), "0.82", "Close"),
        (part((1.0, 2.0)), "2, 1", "order"),
        (part((1.0, 2.0, 3.0)), "1, 5, 3", "entry 2"),
        (part(1448.0), "1,448", "1448 or 1.448"),
        (part(1.0), "1/2sqrt(2)", "1/2*sqrt(2) or 1/(2*sqrt(2))"),
        (part(1.0), "2 + 1/0", "“1/0” divides by zero"),
        (part(1.0), "entropy", "“entropy”"),
        (part(1.0), "1" * 1001, "1,000 characters"),
        (part(1.0), "(" * 31 + "1" + ")" * 31, "30 levels"),
        (part(1.0), "-" * 990 + "1", "too many"),
        (part(1.0), "e" * 1000, "too many"),
        (part(1.0), "1+" * 499 + "1", "120"),
    ],
)
def test_the_message_names_the_cause(asked, text, said):
    assert said in marked(asked, text).message


def test_the_preview_is_the_same_whatever_the_key():
    assert {preview(part(key), "13/16") for key in (0.8125, 7.0)} == {
        Preview(True, "reads as 0.8125")
    }


def rounded(value, digits):
    numeral = Context(digits, ROUND_HALF_EVEN).plus(Decimal(value))
    return f"{numeral:.{digits - 1}e}"


def test_verdicts_agree_with_exact_arithmetic():
    rng = random.Random(1)
    for _ in range(1500):
        key = Fraction(rng.randint(1, 9999), rng.randint(1, 999)) * Fraction(10) ** rng.randint(
            -6, 3
        )
        digits = rng.randint(1, 5)
        text = rounded(float(key) * rng.choice([1, rng.uniform(0.95, 1.05)]), digits)
        gap, unit = abs(Fraction(text) - key), Fraction(10) ** Decimal(text).as_tuple().exponent
        right = gap <= key / 200 or (digits >= 2 and gap <= unit / 2)
        asked = part(float(key))
        assert (marked(asked, text).verdict == "right") == right, (key, text)
        assert marked(asked, asked.shown).verdict == "right"


def test_values_that_are_not_confusable_never_pass_as_each_other():
    rng = random.Random(2)
    apart = 0
    for _ in range(400):
        a = 10 ** rng.uniform(-3, 3)
        b = a * rng.uniform(0.9, 1.1)
        if not confusable(PartKind.NUMBER, a, b):
            apart += 1
            for digits in (2, 3, 4, 9):
                assert marked(part(a), rounded(b, digits)).verdict != "right"
                assert marked(part(b), rounded(a, digits)).verdict != "right"
    assert 200 < apart < 400


@pytest.mark.parametrize(
    ("kind", "a", "b", "expected"),
    [
        (PartKind.NUMBER, 0.116, 0.124, True),
        (PartKind.NUMBER, 0.0986, 0.104, True),
        (PartKind.NUMBER, 0.0, 0.001, False),
        (PartKind.INTEGER, 1448, 1449, False),
        (PartKind.VECTOR, (1.0, 2.0), (1.001, 2.0), True),
        (PartKind.VECTOR, (1.0, 2.0), (1.0, 3.0), False),
        (PartKind.CHOICE, "a, c", "c, a", True),
    ],
)
def test_confusable(kind, a, b, expected):
    assert confusable(kind, a, b) == confusable(kind, b, a) == expected


def test_any_text_gets_a_verdict_and_a_printable_message():
    rng = random.Random(3)
    pieces = [*"0123456789" * 2, *"+-*/^()[]|,;.=%!° e½²⁻√πx:<>'İß\x1b\0\ud800⁅⁆"]
    pieces += ["ln", "log", "log_", "max(", "C(", "1e308", "e-400", "10^", ", ", "0" * 330]
    asked = [
        part(0.5),
        part(3, kind=PartKind.INTEGER),
        part(12.5, in_percent=True),
        part((1.0, 0.0)),
        part("a", choices=(Choice("a"), Choice("b")), several=True),
    ]
    for _ in range(2500):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 8)))
        result = marked(rng.choice(asked), text)
        assert result.message.isprintable()
        assert (result.read_as is None) == (result.verdict == "unreadable")
