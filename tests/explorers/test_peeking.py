import numpy as np
import pytest
from scipy.stats import norm

from quizzer.explorers import peeking
from quizzer.maths.sequential_tests import stopped_by_look


def rates(*settings):
    return [float(text.removesuffix("%")) / 100 for _, text in peeking.scene(*settings).readout[1:]]


def simulated(treated, users, looks, level):
    """Runs the pooled two-proportion test on drawn conversions, at every look."""
    rng, batch = np.random.default_rng(0), users // looks
    seen = batch * np.arange(1, looks + 1)
    a, b = (rng.binomial(batch, p, (10_000, looks)).cumsum(axis=1) / seen for p in (0.1, treated))
    pooled = (a + b) / 2
    z = (b - a) / np.sqrt(pooled * (1 - pooled) * 2 / seen)
    return (np.abs(z) > norm.isf(level / 2)).any(axis=1).mean()


@pytest.mark.parametrize(
    ("treated", "users", "looks", "corrected"),
    [(0.12, 4000, 5, False), (0.12, 4000, 10, True), (0.105, 16_000, 50, False)],
)
def test_the_rates_agree_with_simulated_experiments(treated, users, looks, corrected):
    level = 0.05 / looks if corrected else 0.05
    tests = [(0.1, looks, level), (treated, looks, level), (treated, 1, 0.05)]
    expected = [simulated(rate, users, times, alpha) for rate, times, alpha in tests]
    assert rates(treated, users, looks, corrected) == pytest.approx(expected, abs=0.015)


def test_the_integration_agrees_with_scipy_where_there_is_a_formula():
    assert stopped_by_look(2.8, 1.96, 1) == pytest.approx([norm.sf(-0.84) + norm.cdf(-4.76)])
    # Over 50 looks, the chance lies between that of one look and the union bound.
    assert 2 * norm.sf(5) < stopped_by_look(0, 5, 50)[-1] < 50 * 2 * norm.sf(5)


def test_the_caption_is_true():
    for users in (500, 256_000):
        assert [round(rates(0.12, users, looks, False)[0], 2) for looks in (1, 10)] == [0.05, 0.19]
    for looks in peeking.EXPLORER.controls[0].values[1:]:
        false_positives, power, power_with_one_look = rates(0.12, 4000, looks, True)
        assert false_positives < 0.05
        assert power < power_with_one_look
