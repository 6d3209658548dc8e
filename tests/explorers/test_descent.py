from itertools import islice, product

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from quizzer.explorers import descent
from quizzer.maths.valley import Ending, shuffled_batches

VALUES = {control.name: control.values for control in descent.EXPLORER.controls}
X, Y = descent.VALLEY.x, descent.VALLEY.y
FULL = len(Y)
FIT = LinearRegression(fit_intercept=False).fit(X, Y)
LEAST = mean_squared_error(Y, FIT.predict(X))


def batches(size, count):
    return list(
        islice(shuffled_batches(FULL, size, np.random.default_rng(descent.BATCH_SEED)), count)
    )


def recomputed(batch, eta, optimiser):
    """The textbook rules, on a gradient found by central differences, which is exact here."""
    w, m, v = descent.START, 0, 0
    path = [w]
    for t, rows in enumerate(batches(batch, descent.UPDATES), start=1):
        at = w - eta * 0.9 * m if optimiser == "Nesterov" else w
        ahead, behind = (
            np.mean((X[rows] @ (at + nudge).T - Y[rows, None]) ** 2, axis=0)
            for nudge in (np.eye(2), -np.eye(2))
        )
        g = (ahead - behind) / 2
        if optimiser in ("momentum", "Nesterov"):
            direction = m = 0.9 * m + g
        elif optimiser == "Adam":
            m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
            direction = m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
        elif optimiser == "plain":
            direction = g
        else:
            v = v + g**2 if optimiser == "Adagrad" else 0.9 * v + 0.1 * g**2
            direction = g / (np.sqrt(v) + 1e-8)
        w = w - eta * direction
        path.append(w)
    return np.array(path)


def drawn(plot, label):
    return np.array(next(layer.points for layer in plot.layers if layer.label == label))


@pytest.mark.parametrize("optimiser", VALUES["optimiser"])
@pytest.mark.parametrize("batch", [4, 32, FULL])
def test_the_path_and_losses_match_a_recomputation(batch, optimiser):
    expected = recomputed(batch, 0.01, optimiser)
    losses = np.mean((expected @ X.T - Y) ** 2, axis=1)
    scene = descent.scene(batch, 0.01, optimiser)
    valley, curve = scene.pictures
    assert drawn(valley, "path") == pytest.approx(expected, abs=1e-7)
    assert 10 ** np.array(curve.layers[-1].points)[:, 1] == pytest.approx(losses - LEAST, abs=1e-4)
    assert float(dict(scene.readout)["Loss"].split()[0]) == pytest.approx(losses[-1], rel=1e-3)


def test_the_minimum_and_contours_are_those_of_the_data():
    valley = descent.scene(FULL, 0.01, "plain").pictures[0]
    assert drawn(valley, "minimum")[0] == pytest.approx(FIT.coef_)
    assert pytest.approx(1) == LEAST
    for contour in valley.layers[:3]:
        losses = np.mean((np.array(contour.points) @ X.T - Y) ** 2, axis=1)
        assert losses == pytest.approx(losses[0])


def test_an_epoch_reads_every_example_once_in_a_new_order():
    first, second = np.reshape(batches(32, 16), (2, FULL)).tolist()
    assert sorted(first) == sorted(second) == list(range(FULL))
    assert first != second


@pytest.mark.parametrize("optimiser", ["plain", "momentum", "Nesterov"])
def test_the_stated_limit_parts_convergence_from_divergence(optimiser):
    limit = float(dict(descent.scene(FULL, 0.01, optimiser).readout)["Converges if"].split()[-1])
    below, above = (recomputed(FULL, share * limit, optimiser)[-1] for share in (0.97, 1.03))
    assert np.linalg.norm(below - FIT.coef_) < 0.1
    assert np.linalg.norm(above - FIT.coef_) > 10
    for rate in VALUES["rate"]:
        assert (descent.run(FULL, rate, optimiser).ending is Ending.DIVERGED) == (rate > limit)


@pytest.mark.parametrize(
    ("batch", "optimiser"), [(128, "plain"), (FULL, "Adagrad"), (FULL, "RMSProp"), (FULL, "Adam")]
)
def test_no_limit_is_stated_where_none_holds(batch, optimiser):
    assert "η" not in dict(descent.scene(batch, 0.01, optimiser).readout)["Converges if"]


@pytest.mark.filterwarnings("error")
def test_divergence_is_named_and_nothing_overflows():
    for batch, optimiser in product([1, 16, FULL], ["plain", "momentum", "Nesterov"]):
        scene = descent.scene(batch, 1, optimiser)
        assert scene.readout[0][1] == "diverged"
        assert all(
            np.isfinite(layer.points).all() for plot in scene.pictures for layer in plot.layers
        )


@pytest.mark.parametrize(
    ("batch", "rate", "optimiser", "ending"),
    [
        (FULL, 0.09, "plain", "at the minimum"),
        (FULL, 0.1, "plain", "still bouncing"),
        (FULL, 0.11, "plain", "diverged"),
        (FULL, 0.05, "plain", "at the minimum"),
        (32, 0.05, "plain", "still bouncing"),
        (4, 0.05, "plain", "still bouncing"),
        (FULL, 0.01, "plain", "still on its way"),
        (FULL, 0.01, "momentum", "at the minimum"),
    ],
)
def test_the_things_to_try_end_as_promised(batch, rate, optimiser, ending):
    assert descent.scene(batch, rate, optimiser).readout[0][1] == ending
