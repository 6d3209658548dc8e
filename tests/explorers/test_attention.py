from itertools import product

import numpy as np
import pytest
from scipy.special import softmax
from scipy.stats import entropy

from quizzer.explorers import attention

ANGLES, SCALES, POSITIONS = (control.values for control in attention.EXPLORER.controls)


def test_the_weights_agree_with_scipy_under_an_additive_mask():
    for angle, scale, position in product(ANGLES[::5], SCALES, POSITIONS):
        query = 2 * np.exp(1j * np.radians(angle))
        mask = np.where(np.arange(6) < (position or 6), 0, -np.inf)
        scores = scale * attention.KEYS @ [query.real, query.imag] + mask
        expected, top = softmax(scores), scores.argmax()
        slope = (softmax(scores + 1e-6 * np.eye(6)[top]) - expected)[top] / 1e-6
        scene = attention.scene(angle, scale, position)
        assert [bar.value for bar in scene.pictures[1].bars] == pytest.approx(expected)
        largest, shown_slope, bits = (float(text.split()[0]) for _, text in scene.readout[1:])
        assert (largest, shown_slope) == pytest.approx((expected[top], slope), abs=0.00051)
        assert bits == pytest.approx(entropy(expected, base=2), abs=0.0051)


def test_a_large_scale_saturates_the_softmax():
    slopes = [dict(attention.scene(30, s, None).readout)["Its slope w(1 − w)"] for s in (1, 32)]
    assert float(slopes[0]) > 0.2
    assert slopes[1] == "0.000"
