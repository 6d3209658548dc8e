import pytest

from quizzer.answers import Verdict, mark
from quizzer.generators import solve_given

RANKING = {"scores": [0.9, 0.8, 0.4, 0.35, 0.3, 0.2], "labels": [1, 1, 0, 1, 0, 0]}


@pytest.mark.parametrize(("text", "slip"), [("0.4", "next-up"), ("0.3", "next-down")])
@pytest.mark.parametrize(
    ("skill_id", "extra"), [("best-f1-threshold", {}), ("threshold-for-recall", {"target": 0.9})]
)
def test_a_wrong_score_is_not_taken_for_the_threshold_rounded(skill_id, extra, text, slip):
    problem = solve_given(skill_id, RANKING | extra)
    (result,) = mark(problem, {"threshold": text})
    assert problem.parts[0].answer == 0.35
    assert (result.verdict, result.mistake) == (Verdict.MISTAKE, slip)
