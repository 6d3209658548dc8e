"""The checker's two kinds of arithmetic, each against values from the standard library."""

import math
import re
from fractions import Fraction

import pytest

from quizzer.answers.parsing import parse
from quizzer.derivations.checker.calculator import Calculator
from quizzer.derivations.checker.claims import Always, Comparison, SameSolutions
from quizzer.derivations.checker.solutions import sample_solutions
from quizzer.derivations.checker.symbolic import prove, to_sympy
from quizzer.derivations.limits import Work
from quizzer.derivations.notation.domains import read_domain

DOMAINS = {"a": read_domain("positive"), "x": read_domain("real")}
NAMES = ("the left side", "the right side")


def comparisons(text):
    parts = (re.split("([=<≤>])", part) for part in text.replace("<=", "≤").split(" and "))
    return tuple(
        Comparison.of(parse(left, DOMAINS), relation, parse(right, DOMAINS), NAMES)
        for left, relation, right in parts
    )


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sigmoid(2)", 1 / (1 + math.exp(-2))),
        ("max(2; 3) - 2 min(5; 7)", -7),
        ("30%", 0.3),
        ("sin(30°) + cos(1)", 0.5 + math.cos(1)),
        ("log2(8) + log10(100) + log(81; 3) + ln(2)", 9 + math.log(2)),
        ("cbrt(-8) + |-5|", 3),
        ("floor(2.5) + 10 ceil(2.5)", 32),
        ("0! + 4! + C(5; 2)", 35),
        ("(-2)^(9 * (1/3))", -8),
        ("tanh(1) + pi e", math.tanh(1) + math.pi * math.e),
    ],
)
def test_functions_have_their_usual_values(text, value):
    assert float(Calculator(Work()).exact(parse(text), {})) == pytest.approx(value)
    assert float(to_sympy(parse(text), {})) == pytest.approx(value)


def test_a_whole_number_is_recognised_despite_rounding():
    assert Calculator(Work()).exact(parse("floor(ln(e^7)) + ceil(ln(e^7))"), {}) == Fraction(14)


@pytest.mark.parametrize(
    ("sides", "is_true"), [(["a x + a"], True), (["-a x - a"], False), (["a x + a", "a"], False)]
)
def test_an_identity_is_proved_only_if_every_side_is_true(sides, is_true):
    text = " and ".join(f"{side} = a(x + 1)" for side in sides)
    assert prove(Always(comparisons(text), DOMAINS)) == is_true


@pytest.mark.parametrize(
    ("line", "solved", "is_true"),
    [
        ("2x = 2a", "x = a", True),
        ("x^2 = a^2", "x = a", False),
        ("(x - a)(x - 300a) = 0", "x = a", False),
        ("x = 2a", "x = a", False),
        ("x <= a", "x = a", False),
        ("2a > 2x", "x < a", True),
        ("x > a", "x < a", False),
        ("x <= a", "x < a", False),
        ("x = a", "x <= a", False),
    ],
)
def test_samples_and_proofs_each_compare_solution_sets(line, solved, is_true):
    line, solved = comparisons(line), comparisons(solved)
    assert prove(SameSolutions(line, solved, "x", DOMAINS)) == is_true
    finding = sample_solutions(line, solved, "x", DOMAINS, Calculator(Work()))
    assert (finding.confirmed, finding.counterexample is None) == (is_true, is_true)


def test_a_strict_bound_points_the_same_way_as_a_weak_one():
    line, solved = comparisons("x <= 2a and x < a"), comparisons("x < a")
    assert sample_solutions(line, solved, "x", DOMAINS, Calculator(Work())).confirmed
