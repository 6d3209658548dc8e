import pytest

from quizzer.answers import Verdict, mark
from quizzer.generators import generate, solve_given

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


@pytest.mark.parametrize("skill_id", ["confusion-metrics", "negative-rates", "mcc"])
def test_each_count_stands_under_the_headings_that_define_it(skill_id):
    for seed in range(8):
        problem = generate(skill_id, seed, pictures=False)
        lines = [line for line in problem.prompt.splitlines() if line.startswith("|")]
        header, _, *rows = (line.strip("| ").split(" | ") for line in lines)
        cells = {
            tuple(heading.split()[1] for heading in sorted([row[0], header[i]])): int(row[i])
            for row in rows
            for i in (1, 2)
        }
        assert problem.givens == {  # each pair is the truth, then the prediction
            "tp": cells["positive", "positive"],
            "fp": cells["negative", "positive"],
            "fn": cells["positive", "negative"],
            "tn": cells["negative", "negative"],
        }
