import pytest

from quizzer.answers import Verdict, mark
from quizzer.generators import solve_given


def marked_mse(text):
    problem = solve_given("mse-mae", {"y": [2, 4, 6, 8, 100], "y_hat": [24] * 5})
    (result,) = mark(problem, {"mse": text})
    return result


@pytest.mark.parametrize("text", ["1448", "7240/5", "1,448.0", "1.448e3"])
def test_a_large_mse_is_right_however_it_is_written(text):
    assert marked_mse(text).verdict is Verdict.RIGHT


def test_the_summed_squares_are_diagnosed():
    result = marked_mse("7240")
    assert (result.verdict, result.mistake) == (Verdict.MISTAKE, "summed")


def test_an_ambiguous_comma_is_asked_again_with_both_readings():
    result = marked_mse("1,448")
    assert result.verdict is Verdict.UNREADABLE
    assert "1448 or 1.448" in result.message


def test_the_huber_solution_shows_each_loss():
    problem = solve_given("huber", {"residuals": [0.5, 1.5, 3, 10], "delta": 2})
    assert [step.value for step in problem.steps[1:-1]] == [0.125, 1.125, 4, 18]
