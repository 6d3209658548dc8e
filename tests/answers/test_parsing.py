import operator
import random
from fractions import Fraction

import pytest

from quizzer.answers.evaluation import evaluate
from quizzer.answers.parsing import parse
from quizzer.answers.tree import Binary, Number, Unary, UnreadableError, write

SYMBOLS = {"p", "s", "i", "n", "y", "y_hat", "x1", "x2", "z1", "eta", "σ", "C"}
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("p(1-p)", "p*(1 - p)"),
        ("2x1 x2", "2*x1*x2"),
        ("x₁z_1", "x1*z1"),
        ("x1²x2", "x1^2*x2"),
        ("(y - ŷ)²", "(y - y_hat)^2"),
        ("sin(p)", "sin(p)"),
        ("np", "n*p"),
        ("η sigma(1 - σ)", "eta*σ*(1 - σ)"),
        ("C(1 - p)", "C*(1 - p)"),
        ("y ln p + (1-y)ln(1-p)", "y*ln(p) + (1 - y)*ln(1 - p)"),
        ("-p^2^n", "-p^(2^n)"),
        ("2|p - y|", "2*abs(p - y)"),
    ],
)
def test_algebra(text, written):
    tree = parse(text, SYMBOLS)
    assert write(tree) == written
    assert parse(written, SYMBOLS) == tree


@pytest.mark.parametrize("text", ["q", "x3", "p2", "y/p(1-p)", "ln 2p"])
def test_unknown_or_ambiguous_algebra_is_refused(text):
    with pytest.raises(UnreadableError):
        parse(text, SYMBOLS)


def test_symbols_take_values():
    assert evaluate(parse("p(1-p)", SYMBOLS), {"p": 0.25}) == 0.1875


def random_sum(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        digits = str(rng.randint(1, 999) / 8)
        return Number(digits), Fraction(digits)
    left, a = random_sum(rng, depth - 1)
    right, b = random_sum(rng, depth - 1)
    sign = rng.choice("+-*/^~")
    if sign == "^":
        return Binary("^", left, Number("2")), a**2
    if sign == "~" or b == 0:
        return Unary("-", left), -a
    return Binary(sign, left, right), OPERATIONS[sign](a, b)


def test_written_trees_read_back_and_agree_with_fractions():
    rng = random.Random(4)
    for _ in range(400):
        tree, exact = random_sum(rng, 4)
        assert parse(write(tree)) == tree
        assert evaluate(tree) == pytest.approx(float(exact), rel=1e-9, abs=1e-9)
