from itertools import product

import numpy as np
import pytest
from sklearn.svm import SVC

from quizzer.explorers import svm
from quizzer.picture import Ink, Line, Markers

VALUES = {control.name: control.values for control in svm.EXPLORER.controls}
START = {control.name: control.start for control in svm.EXPLORER.controls}
KERNELS = [
    ("linear", 1, 1),
    *(("polynomial", 1, degree) for degree in VALUES["degree"]),
    *(("RBF", gamma, 1) for gamma in VALUES["gamma"]),
]


def scene(**changes):
    return svm.EXPLORER.scene(**START | changes)


def accuracies(**changes):
    return [float(value.rstrip("%")) for _, value in scene(**changes).readout[:2]]


def oracle(training, kernel, c, gamma, degree):
    name = {"linear": "linear", "polynomial": "poly", "RBF": "rbf"}[kernel]
    gamma = gamma if kernel == "RBF" else 1
    model = SVC(kernel=name, C=c, gamma=gamma, degree=degree, coef0=1, tol=1e-8)
    return model.fit(training.points, training.y)


@pytest.mark.parametrize("data", VALUES["data"])
def test_every_setting_meets_the_kkt_conditions(data):
    training, _ = svm.samples(data)
    for (kernel, gamma, degree), c in product(KERNELS, VALUES["c"]):
        fitted = svm.fit(training, kernel, c, gamma, degree)
        margins = training.y * fitted.scores(training.points)
        assert np.all((fitted.alpha >= 0) & (fitted.alpha <= c))
        assert abs(fitted.alpha @ training.y) < 1e-5
        assert np.all(margins[fitted.alpha < c] > 1 - 1e-5)
        assert np.all(margins[fitted.alpha > 0] < 1 + 1e-5)


@pytest.mark.parametrize("data", VALUES["data"])
@pytest.mark.parametrize(
    ("kernel", "c", "gamma", "degree"),
    [
        ("linear", 0.01, 1, 1),
        ("linear", 100, 1, 1),
        ("polynomial", 1, 1, 2),
        ("polynomial", 0.1, 1, 3),
        ("RBF", 0.1, 0.01, 1),
        ("RBF", 1, 0.3, 1),
        ("RBF", 100, 10, 1),
    ],
)
def test_the_scene_shows_what_scikit_learn_finds(data, kernel, c, gamma, degree):
    training, validation = svm.samples(data)
    expected = oracle(training, kernel, c, gamma, degree)
    scores = svm.fit(training, kernel, c, gamma, degree).scores(validation.points)
    assert scores == pytest.approx(expected.decision_function(validation.points), abs=2e-3)

    shown = scene(data=data, kernel=kernel, c=c, gamma=gamma, degree=degree)
    assert dict(shown.readout) == {
        "Training accuracy": f"{expected.score(training.points, training.y):.1%}",
        "Validation accuracy": f"{expected.score(validation.points, validation.y):.1%}",
        "Support vectors ●▲": str(len(expected.support_)),
        "Other points    ○△": str(len(training.y) - len(expected.support_)),
    }
    layers = shown.pictures[0].layers
    marked = {
        point
        for layer in layers
        if isinstance(layer, Markers) and layer.marker in "●▲"
        for point in layer.points
    }
    assert marked == set(map(tuple, expected.support_vectors_))
    for line in (layer for layer in layers if isinstance(layer, Line)):
        level = 0 if line.label == "boundary" else 1
        assert abs(expected.decision_function(line.points)) == pytest.approx(level, abs=0.06)


def test_the_shading_is_the_predicted_class_with_the_top_row_first():
    plot = scene().pictures[0]
    rows = np.array(plot.layers[0].rows)
    xs = np.linspace(*plot.x_range, 2 * rows.shape[1] + 1)[1::2]
    ys = np.linspace(*plot.y_range, 2 * rows.shape[0] + 1)[1::2][::-1]
    settings = dict(START)
    training, _ = svm.samples(settings.pop("data"))
    predicted = oracle(training, **settings).predict([(x, y) for y in ys for x in xs])
    assert np.array_equal(rows.ravel() == Ink.FIRST, predicted == 1)


@pytest.mark.parametrize("data", VALUES["data"])
def test_every_point_is_inside_the_plot(data):
    plot = scene(data=data).pictures[0]
    assert np.all(abs(svm.samples(data)[0].points) < (plot.x_range[1], plot.y_range[1]))


@pytest.mark.parametrize("kernel", VALUES["kernel"])
def test_a_control_is_idle_exactly_when_it_changes_nothing(kernel):
    before = scene(kernel=kernel)
    for name in ("c", "gamma", "degree"):
        unchanged = scene(kernel=kernel, **{name: VALUES[name][-1]}) == before
        assert unchanged == (name in before.idle)


def test_the_greatest_gamma_overfits():
    (training, validation), (training_after, validation_after) = accuracies(), accuracies(gamma=30)
    assert training_after > training + 10
    assert validation_after < validation - 10


def test_xor_defeats_the_linear_kernel_and_not_the_quadratic():
    for c in VALUES["c"]:
        assert max(accuracies(data="XOR", kernel="linear", c=c)) <= 75  # three clouds of four
        assert min(accuracies(data="XOR", kernel="polynomial", degree=2, c=c)) > 90
