"""What the explorers draw and read out, against scikit-learn and SciPy."""

import re

import numpy as np
import pytest
from scipy import special, stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression, QuantileRegressor

from quizzer.explorers import confidence, huber, outlier, threshold
from quizzer.maths import binormal
from quizzer.picture import Markers


def drawn(scene, label):
    [layer] = [each for each in scene.pictures[0].layers if getattr(each, "label", "") == label]
    return np.array(layer.points).T


def read(scene, label):
    text = dict(scene.readout)[label].replace("− ", "-").replace("−", "-")
    return [float(number) for number in re.findall(r"-?\d[\d.]*(?:e-\d+)?", text)]


@pytest.mark.parametrize(("height", "across"), [(0, 0), (4, 5), (18, 9), (60, 10), (30, 2)])
def test_both_fits_are_scikit_learns(height, across):
    scene = outlier.scene(height, across)
    x, y = np.append(outlier.CLOUD_X, across), np.append(outlier.CLOUD_Y, height)
    for label, model in [("MSE fit", LinearRegression()), ("MAE fit", QuantileRegressor(alpha=0))]:
        model.fit(x[:, None], y)
        ends, heights = drawn(scene, label)
        assert heights == pytest.approx(model.predict(ends[:, None]))
        assert read(scene, label) == pytest.approx([*model.coef_, model.intercept_], abs=0.005)


def test_the_mae_fit_ignores_how_far_above_it_the_point_is():
    for across in range(11):
        fits = [dict(outlier.scene(height, across).readout) for height in (12, 60)]
        assert fits[0]["MAE fit"] == fits[1]["MAE fit"]
        assert fits[0]["MSE fit"] != fits[1]["MSE fit"]


def test_in_the_middle_the_point_lifts_the_mse_fit_without_tilting_it():
    scene = outlier.scene(20, 5)
    tilt, lift = np.subtract(read(scene, "MSE fit"), read(scene, "MSE without it"))
    assert abs(tilt) < 0.02
    assert lift > 1


@pytest.mark.parametrize("delta", huber.EXPLORER.controls[0].values)
def test_huber_is_scipys(delta):
    scene = huber.scene(delta, 3, divided=False)
    errors, losses = drawn(scene, "Huber")
    assert losses == pytest.approx(special.huber(delta, errors))
    slope = (special.huber(delta, 3 + 1e-6) - special.huber(delta, 3)) / 1e-6
    assert read(scene, "Huber") == pytest.approx([special.huber(delta, 3), slope], rel=1e-3)


def test_a_small_delta_gives_the_absolute_loss_only_after_dividing():
    assert drawn(huber.scene(0.1, 3, divided=False), "Huber")[1].max() < 0.5
    errors, losses = drawn(huber.scene(0.1, 3, divided=True), "Huber ÷ δ")
    assert losses == pytest.approx(abs(errors), abs=0.051)


def test_each_cost_is_scikit_learns_log_loss():
    for p in confidence.EXPLORER.controls[0].values:
        scene = confidence.scene(p)
        for label, name in [(1, "● Label is 1"), (0, "▲ Label is 0")]:
            expected = metrics.log_loss([label], [p], labels=[0, 1])
            assert read(scene, name)[-1] == pytest.approx(expected, rel=1e-3)
            assert drawn(scene, f"label is {label}")[:, 0] == pytest.approx([p, expected])


@pytest.mark.parametrize(("cut", "base_rate"), [(0.6, 0.3), (0.05, 0.5), (0.9, 0.01), (0.5, 0.001)])
def test_matrix_rates_and_areas_are_those_of_a_large_sample(cut, base_rate):
    count = 40_000
    quantiles = stats.norm.ppf((np.arange(count) + 0.5) / count)
    logits = np.append(quantiles + threshold.POSITIVE_MEAN, quantiles + threshold.NEGATIVE_MEAN)
    labels, flagged = np.repeat([1, 0], count), special.expit(logits) >= cut
    weighted = {"sample_weight": np.repeat([base_rate, 1 - base_rate], count) / count}
    matrix = metrics.confusion_matrix(labels, flagged, **weighted)
    (tn, fp), (fn, tp) = matrix * threshold.CASES

    scene = threshold.scene(cut, base_rate)
    cells = {
        name: int(n.replace(",", "")) for n, name in re.findall(r"([\d,]+) (\w\w)", scene.table)
    }
    assert cells == pytest.approx({"TP": tp, "FP": fp, "FN": fn, "TN": tn}, rel=1e-3, abs=20)
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        labels, flagged, average="binary", **weighted
    )
    fpr, accuracy = fp / (fp + tn), matrix.trace()
    shown = [read(scene, name)[0] for name in ("Precision", "Recall", "F1", "FPR", "Accuracy")]
    assert shown == pytest.approx([precision, recall, f1, fpr, accuracy], abs=0.005)
    dots = [
        layer.points[0]
        for plot in scene.pictures
        for layer in plot.layers
        if type(layer) is Markers
    ]
    assert np.ravel(dots) == pytest.approx([fpr, recall, recall, precision], abs=0.005)
    areas = (metrics.roc_auc_score, metrics.average_precision_score)
    assert read(scene, "Areas") == pytest.approx(
        [area(labels, logits, **weighted) for area in areas], abs=0.007
    )


def test_no_threshold_leaves_a_rate_undefined():
    for cut in threshold.EXPLORER.controls[0].values:
        assert "nan" not in str(threshold.scene(cut, 0.001).readout)


def test_the_score_density_is_the_slope_of_scipys_distribution():
    scores = np.linspace(0.01, 0.99, 30)
    below, above = (stats.norm.cdf(special.logit(scores + h), loc=1) for h in (-1e-7, 1e-7))
    assert binormal.score_density(scores, 1) == pytest.approx((above - below) / 2e-7, rel=1e-4)
