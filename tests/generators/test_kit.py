import subprocess
import sys

import pytest

from quizzer.answers import Verdict, mark
from quizzer.errors import QuizzerError
from quizzer.generators import generate, solve_given
from quizzer.generators.kit import Sheet, fill, mean_of
from quizzer.problem import Problem


@pytest.mark.parametrize(
    ("skill_id", "givens", "cause"),
    [
        ("hinge", {"y": [1, -1], "score": [1]}, "y has 2 but score has 1"),
        ("hinge", {"y": [1, 0], "score": [1, 2]}, "entry of y must be -1 or 1, not 0"),
        ("hinge", {"y": [1]}, "score is missing"),
        ("roc-auc", {"scores": [1, 2], "labels": [1, 1]}, "labels has one class only"),
        ("svm-margin", {"w": [0, 0]}, "w is the zero vector"),
        ("svm-margin", {"w": [1] * 1001}, "at most 1,000 entries"),
        ("svm-two-points", {"positive": [1], "negative": [1]}, "are identical"),
        ("softmax-ce", {"logits": [1, 2], "true_index": 2}, "counts from 0"),
        ("mse-mae-slope", {"y": [1, 2], "y_hat": [1, 3], "example": 1}, "no derivative"),
        ("normal-equation", {"x": [[1, 2], [2, 4]], "y": [1, 2]}, "collinear"),
        ("ridge-strength", {"x": [1, 2], "y": [2, 4], "target": 3}, "only shrinks"),
    ],
)
def test_impossible_givens_are_refused_by_name(skill_id, givens, cause):
    with pytest.raises(QuizzerError, match=cause):
        solve_given(skill_id, givens)


def test_a_misspelt_skill_gets_the_nearest_name():
    with pytest.raises(QuizzerError, match="Did you mean softmax-ce"):
        generate("softmax-ec", 0)


def test_a_mistake_that_equals_the_key_is_dropped_from_own_numbers():
    norm, _ = solve_given("svm-margin", {"w": [0, 3]}).parts
    assert [mistake.id for mistake in norm.mistakes] == ["no-root"]


def test_listing_skills_loads_no_numpy():
    code = "import sys, quizzer.generators as g; assert g.skills() and 'numpy' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_negative_numbers_are_bracketed_only_where_needed():
    assert fill("exp({}) - {}", -1, -2) == "exp(-1) - (-2)"
    assert mean_of("{}**2", [-1, 3]) == "((-1)**2 + 3**2)/2"


def test_every_kind_of_part_can_be_marked():
    sheet = Sheet(None, drawn=True)
    sheet.integer("n", "Count", 3)
    sheet.percent("share", "Share", 12.5)
    sheet.yes_no("valid", "Valid?", False)
    sheet.choice("trend", "Trend", "it falls", ["it rises", "it falls"])
    sheet.several("support", "Which?", ["C", "A"], ["A", "B", "C"])
    sheet.several("errors", "Which?", [], ["A", "B", "C"])
    typed = ["3", "12.5%", "no", "b", "a, c", "none"]
    answers = {part.id: text for part, text in zip(sheet.parts, typed, strict=True)}
    marks = mark(Problem("", "", "", tuple(sheet.parts)), answers)
    assert [m.verdict for m in marks] == [Verdict.RIGHT] * 6
