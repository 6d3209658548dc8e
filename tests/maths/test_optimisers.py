import numpy as np
import pytest

from quizzer.maths.optimisers import Adagrad, Adam, GradientDescent, Momentum, Nesterov, RmsProp

RULES = [
    GradientDescent(0.05),
    Momentum(0.02),
    Nesterov(0.02),
    Adagrad(1),
    RmsProp(0.02),
    Adam(0.1),
]
CURVATURES, START = np.array([1.0, 10.0]), np.array([3.0, -2.0])


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: type(rule).__name__)
def test_an_array_reaches_the_minimum_as_its_entries_would_alone(rule):
    together = rule.descend(lambda w: CURVATURES * w, START, 300)
    for i, curvature in enumerate(CURVATURES):
        alone = rule.descend(curvature.__mul__, START[i], 20)
        assert [s.w[i] for s in together[:21]] == pytest.approx([s.w for s in alone])
    assert together[-1].w == pytest.approx([0, 0], abs=0.02)


def test_without_gradients_adamw_shrinks_every_weight_by_the_same_share():
    path = Adam(0.1, weight_decay=0.5).replay([np.zeros(2)] * 3, START)
    assert path[-1].w == pytest.approx(START * 0.95**3)
