"""Every worked sum in a lesson is right, to the precision that the lesson shows."""

import re

import pytest

from quizzer.bundled import DATA
from quizzer.typeset.source import lift_formulas
from tests.curriculum.arithmetic import UnreadableError, comparisons, faults

LESSONS = sorted(DATA.glob("lessons/*/[!.#]*.md"))
SUM_IN_PROSE = re.compile(r"\d[%)]? *[=≈] *[-−(]?\d|\d +[+×÷*/] +\d")


def prose_and_formulas(path):
    text = path.read_text(encoding="utf-8").split("---\n", 2)[2]
    prose, formulas = lift_formulas(text)
    return re.sub(r"(?s)(`+).*?\1", "", prose), [formula.latex for formula in formulas]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_lessons_arithmetic_is_right(path):
    prose, formulas = prose_and_formulas(path)
    assert [fault for latex in formulas for fault in faults(latex)] == []
    assert not SUM_IN_PROSE.findall(prose), "Write arithmetic as a formula, so that it is checked."


def test_the_lessons_have_arithmetic_to_check():
    formulas = [latex for path in LESSONS for latex in prose_and_formulas(path)[1]]
    assert sum(len(list(comparisons(latex))) for latex in formulas) > len(LESSONS)


@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        ("2 + 2 = @", "4", "5"),
        ("1 + 1 = @ = 2", "2", "3"),
        (r"\alpha = \frac{2}{8} = \frac{2}{D} = @", "0.25", "0.5"),
        (r"x = 1, \quad y = 2 \cdot 3 = @ > 0", "6", "5"),
        (r"P(y = 1) = 1 - 0.2 = @.", "0.8", "0.2"),
        (r"\frac23 \approx @", "0.667", "0.666"),
        (r"\frac{2}{3} \approx @", "0.67", "0.670"),
        (r"\frac{1}{3} @ 0.33", r"\approx", "="),
        (r"@ \approx \sqrt{2}", "1.41", "1.42"),
        (r"\ln 6 \approx 0.693 + 1.099 = @", "1.792", "1.793"),
        (r"35/44 \approx @\%", "79.5", "79.6"),
        (r"2^{-40} \approx @ \times 10^{-13}", "9.1", "9.2"),
        (r"10^{-20} \times 10^{-20} = 10^{@}", "-40", "-41"),
        (r"0.1 + 0.2 - 0.3 = @", "0", "0.001"),
        (r"-2^2 + \sqrt[3]{8} = @", "-2", "6"),
        (r"-2 \ln 0.5 \approx @ \text{ nats}", "1.386", "0.693"),
        (r"\exp(1) - e + e^{0} + \cos \pi = @", "0", "2"),
        (r"\log_2 8 + \log_{10} 100 = @", "5", "6"),
        (r"\binom{50}{2} + 3! = @", "1{,}231", "1{,}225"),
        (r"\max(0, 1 - 2) + \min\left(3, |-4|\right) = @", "3", "2"),
        (r"\lfloor 7 / 2 \rfloor + \|(3, 4)\| = @", "8", "8.5"),
        (r"(1, 2) \cdot (3, 4) = @", "11", "(3, 8)"),
        (r"(1, 2) / 3 \approx @", "(0.3, 0.667)", "(0.3, 0.666)"),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} (1, 1) = @", "(3, 7)", "(4, 6)"),
        (r"\begin{aligned} x &= 1 + 2 \\ &= @ \\ y &= 7 \end{aligned}", "3", "4"),
    ],
)
def test_a_wrong_sum_is_caught(template, right, wrong):
    assert faults(template.replace("@", right)) == []
    assert faults(template.replace("@", wrong))


@pytest.mark.parametrize(
    "latex",
    [
        r"\arctan 1 \approx 0.785",
        r"\log 100 = 2",
        r"1 + \cdots + 4 = 10",
        r"1 / 2 \sqrt{4} = 1",
        r"\frac{1}{0} = 1",
        r"\sqrt{2} \approx \frac{7}{5}",
        "2 + = 2",
        "2 3 = 6",
    ],
)
def test_a_numeric_side_that_cannot_be_read_fails(latex):
    with pytest.raises(UnreadableError):
        faults(latex)


@pytest.mark.parametrize("latex", ["y = 2 x + 1", r"\beta_1 = 0.9", "e = 3", r"\sum_{i=1}^n i"])
def test_algebra_is_left_alone(latex):
    assert list(comparisons(latex)) == []
