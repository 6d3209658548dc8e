import re
from itertools import product

import numpy as np
import pytest
from sklearn.decomposition import PCA

from quizzer.explorers import pca

CLOUDS = list(product([-0.9, -0.3, 0.1, 0.8], [0.25, 1, 1.5]))


def shown(label, *settings):
    return [float(n) for n in re.findall(r"[\d.]+", dict(pca.scene(*settings).readout)[label])]


@pytest.mark.parametrize(("correlation", "spread"), CLOUDS)
def test_the_first_component_agrees_with_scikit_learn(correlation, spread):
    data = pca.cloud(correlation, spread)
    assert np.corrcoef(data.T)[0, 1] == pytest.approx(correlation)
    assert data.std(axis=0) == pytest.approx([spread, 1])
    assert (np.abs(data) <= [3, 2.2]).all()
    model = PCA(1).fit(data)
    x, y = model.components_[0]
    angle, variance = shown("First component", 0, correlation, spread)
    assert angle == pytest.approx(np.degrees(np.arctan(y / x)) % 180, abs=0.5)
    assert variance == pytest.approx(model.transform(data).var(), abs=0.00051)


@pytest.mark.parametrize("angle", [0, 45, 110, 180])
def test_the_variance_and_the_error_are_those_of_the_rotated_points(angle):
    rotated = pca.cloud(0.8, 1.5) @ [1, 1j] * np.exp(-1j * np.radians(angle))
    expected = {"● Variance kept": rotated.real, "▲ Mean squared error": rotated.imag}
    for label, coordinates in expected.items():
        assert shown(label, angle, 0.8, 1.5)[0] == pytest.approx(np.mean(coordinates**2), abs=6e-4)


def test_a_round_cloud_has_no_first_component():
    assert dict(pca.scene(0, 0, 1).readout)["First component"] == "any direction"
