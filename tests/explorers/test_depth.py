import numpy as np
import pytest
from scipy.special import expit

from quizzer.explorers import depth
from quizzer.maths.deep_network import both_passes

FUNCTIONS = {"sigmoid": expit, "tanh": np.tanh, "ReLU": lambda z: z * (z > 0)}


def shown(label, *settings):
    return float(dict(depth.scene(*settings).readout)[label].split()[0].removeprefix("×"))


@pytest.mark.parametrize("residual", [False, True])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_sizes_agree_with_finite_differences(name, residual):
    weights = depth.weights(2, 5)

    def forward(h):
        for matrix in weights:
            h = FUNCTIONS[name](h @ matrix) + (h if residual else 0)
        return h

    nudges = 1e-7 * np.eye(depth.WIDTH)
    gradient = np.array(
        [
            (forward(example + nudges) - forward(example - nudges)) @ upstream / 2e-7
            for example, upstream in zip(depth.INPUTS, depth.UPSTREAM, strict=True)
        ]
    )
    passes = both_passes(depth.INPUTS, weights, depth.ACTIVATIONS[name], residual, depth.UPSTREAM)
    assert passes.gradients[0] == pytest.approx(gradient, abs=1e-5)
    expected = {"Gradient at input": gradient, "Signal at output": forward(depth.INPUTS)}
    for label, values in expected.items():
        size = np.sqrt(np.mean(values**2))
        assert shown(label, name, 2, 5, residual) == pytest.approx(size, rel=0.005)


def test_the_caption_is_true():
    assert shown("Gradient at input", "sigmoid", 1, 20, False) < 1e-10
    assert 1 < shown("Gradient at input", "sigmoid", 1, 20, True) < 3
    for variance in (1, 2, 4):  # ReLU passes on half of the variance
        factor = shown("Gradient per layer", "ReLU", variance, 20, False)
        assert factor == pytest.approx(np.sqrt(variance / 2), rel=0.04)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_most_extreme_networks_stay_on_the_plot(name):
    for variance, residual in [(0.01, False), (16, False), (16, True)]:
        for plot in depth.scene(name, variance, 50, residual).pictures:
            assert all(abs(height) <= plot.y_range[1] for _, height in plot.layers[1].points)
