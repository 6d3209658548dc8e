import pytest

from quizzer.errors import QuizzerError
from quizzer.generators import solve_given


def test_the_fitted_stump_steps_between_the_leaf_means_at_the_threshold():
    problem = solve_given("regression-split", {"x": [1, 2, 4, 8], "y": [1, 2, 3, 9]})
    prediction, _points = problem.picture.layers
    assert prediction.points == ((1, 2), (6, 2), (6, 9), (8, 9))


def test_the_variance_curve_starts_at_one_model_and_marks_the_ensemble():
    problem = solve_given("ensemble-variance", {"models": 10, "v": 20, "rho": 0.3})
    curve, limit, ensemble = problem.picture.layers
    assert curve.points[0] == pytest.approx((1, 20))
    assert limit.points[0][1] == pytest.approx(6)
    assert ensemble.points[0] == pytest.approx((10, 7.4))


def test_a_tie_for_the_best_threshold_is_refused():
    with pytest.raises(QuizzerError, match="tie"):
        solve_given("regression-split", {"x": [1, 2, 3], "y": [1, 5, 1]})
