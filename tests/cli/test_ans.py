"""`ans` on the command line. At seed 3, svm-margin asks for ‖w‖ and then for 2/‖w‖."""

from quizzer.generators import generate


def test_grade_reads_ans(quizzer):
    norm, _ = generate("svm-margin", 3).parts
    answers = ["--answer", "width=2/ans", "--answer", f"norm={norm.shown}"]
    [marks] = quizzer("grade", "svm-margin", "--seed", 3, *answers, "--json").records
    assert [part["verdict"] for part in marks["parts"]] == ["right", "right"]


def test_a_plain_sitting_reads_ans(quizzer):
    typed = ["", "400", "2/ans"]
    run = quizzer("practice", "svm-margin", "--seed", 3, "--plain", typed=typed)
    assert "reads as 0.005" in run.out
    assert "[width] follow-through" in run.out
