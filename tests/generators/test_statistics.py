"""What the statistics skills print and draw, beyond their keys."""

import numpy as np
import pytest
from scipy import stats

from quizzer.generators.statistics.beta_update import prior_and_posterior
from quizzer.generators.statistics.mean_interval import CRITICAL_VALUES
from quizzer.generators.statistics.multiple_testing import against_thresholds
from quizzer.generators.statistics.two_sample_t import critical_value


@pytest.mark.parametrize(("n", "t"), CRITICAL_VALUES.items())
def test_an_intervals_critical_value_is_students(n, t):
    assert t == round(stats.t.ppf(0.975, n - 1), 2)


@pytest.mark.parametrize("sizes", [(16, 16), (16, 100), (100, 16), (25, 16), (100, 100)])
def test_the_critical_value_is_welchs(sizes):
    a, b = (
        stats.zscore(np.arange(n), ddof=1) * error * np.sqrt(n)
        for error, n in zip((3, 4), sizes, strict=True)
    )
    freedom = stats.ttest_ind(a, b, equal_var=False).df
    assert critical_value(np.array([9, 16]), np.array(sizes)) == round(
        stats.t.ppf(0.975, freedom), 2
    )


@np.errstate(divide="ignore")
def test_the_curves_are_beta_densities():
    shapes = (2, 3), (9, 6)
    for layer, shape in zip(prior_and_posterior(*shapes).layers, shapes, strict=True):
        rates, heights = np.transpose(layer.points)
        assert heights == pytest.approx(stats.beta.pdf(rates, *shape))


def test_p_values_and_thresholds_are_drawn_by_rank():
    flat, rising, points = against_thresholds(np.array([0.01, 0.2]), np.array([0.05, 0.1])).layers
    assert {height for _, height in flat.points} == {0.05}
    assert rising.points == ((1, 0.05), (2, 0.1))
    assert points.points == ((1, 0.01), (2, 0.2))
