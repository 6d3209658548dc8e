import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from quizzer.explorers import knn
from quizzer.picture import Ink

VALUES = {control.name: control.values for control in knn.EXPLORER.controls}


def accuracies(k, scale=1, standardise=False):
    return [float(value.rstrip("%")) for _, value in knn.scene(k, scale, standardise).readout[:2]]


def shading(k, scale, standardise):
    return np.array(knn.scene(k, scale, standardise).pictures[0].layers[0].rows) == Ink.FIRST


@pytest.mark.parametrize("k", [1, 7, 25])
@pytest.mark.parametrize(
    ("scale", "standardise"), [(1, False), (5, False), (1000, False), (30, True)]
)
def test_the_scene_shows_what_scikit_learn_predicts(k, scale, standardise):
    training, validation = knn.samples()
    stretch = FunctionTransformer(lambda points: points * (scale, 1))
    model = make_pipeline(
        stretch, StandardScaler() if standardise else None, KNeighborsClassifier(k)
    )
    model.fit(training.points, training.y)
    scene = knn.scene(k, scale, standardise)
    readout = dict(scene.readout)
    assert readout["Training accuracy"] == f"{model.score(training.points, training.y):.1%}"
    assert readout["Validation accuracy"] == f"{model.score(validation.points, validation.y):.1%}"

    plot, cells = scene.pictures[0], shading(k, scale, standardise)
    xs = np.linspace(*plot.x_range, 2 * cells.shape[1] + 1)[1::2]
    ys = np.linspace(*plot.y_range, 2 * cells.shape[0] + 1)[1::2][::-1]
    centres = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    assert np.array_equal(cells.ravel(), model.predict(centres) == 1)


def test_every_point_is_shown_with_its_own_class_marker():
    plot = knn.scene(1, 10, False).pictures[0]
    training, _ = knn.samples()
    _, first, second = plot.layers
    assert first.marker != second.marker
    assert (first.ink, second.ink) == (Ink.FIRST, Ink.SECOND)
    assert np.array_equal(first.points, training.points[training.y == 1])
    assert np.array_equal(second.points, training.points[training.y == -1])
    assert np.all(abs(training.points) < (plot.x_range[1], plot.y_range[1]))


def test_one_neighbour_is_best_in_training_and_worst_in_validation():
    training, validation = accuracies(1)
    assert training == 100
    for k in VALUES["k"][1:]:
        training_at_k, validation_at_k = accuracies(k)
        assert training_at_k < training
        assert validation_at_k > validation


@pytest.mark.parametrize("k", [1, 9, 25])
def test_a_stretched_feature_leaves_stripes_until_standardised(k):
    stretched = shading(k, 1000, False)
    assert np.mean(stretched == stretched[0]) > 0.98
    assert accuracies(k, 1000)[1] < 60
    assert np.array_equal(shading(k, 1000, True), shading(k, 1, True))
    assert accuracies(k, 1000, True)[1] > 70
