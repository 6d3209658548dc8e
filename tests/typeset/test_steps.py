import math

import pytest

from quizzer.answers.evaluation import evaluate
from quizzer.answers.parsing import parse
from quizzer.problem import Step
from quizzer.typeset.steps import arithmetic, step_line


def test_arithmetic_is_tidied():
    assert arithmetic("sqrt(3**2 + (-4)**2)*1e-3") == "√(3² + (−4)²) × 1e-3"


@pytest.mark.parametrize(
    "expression",
    [
        "exp(2)/11.213",
        "0.4*(7/13)**2",
        "-ln(0.659)",
        "max(0, 1 - 0.5)",
        "2**3**2",
        "2**(1 + 1)**3",
        "2**0.5",
        "-2**2",
        "2**-3",
        "1/sqrt(2)*3",
        "sqrt(2)**3",
        "1/sqrt(2) - 1.5e-7",
    ],
)
def test_the_answer_box_reads_arithmetic_back(expression):
    value = eval(expression, {"exp": math.exp, "ln": math.log, "sqrt": math.sqrt})
    assert evaluate(parse(arithmetic(expression))) == pytest.approx(value)


@pytest.mark.parametrize(
    ("step", "shown", "asked"),
    [
        (Step("Recall", "1/3", 1 / 3), "Recall: 1/3 = 0.33333", "Recall: 1/3 = ?"),
        (Step("w₁", "2*3", 6), "w₁ = 2 × 3 = 6", "w₁ = 2 × 3 = ?"),
        (Step("So b =", "-2", -2), "So b = −2", "So b = ?"),
        (Step("Count", value=4), "Count: 4", "Count: ?"),
        (Step("Sort [/bold]"), "Sort [/bold]", "Sort [/bold]"),
    ],
)
def test_step_line(step, shown, asked):
    assert step_line(step).plain == shown
    assert step_line(step, with_value=False).plain == asked
