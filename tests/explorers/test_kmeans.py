from collections import Counter
from itertools import product

import numpy as np
import pytest
from sklearn.cluster import KMeans

from quizzer.explorers import kmeans
from quizzer.maths.k_means import plus_plus

KS = range(2, 7)


def shown(label, *settings):
    return dict(kmeans.scene(*settings).readout)[label]


@pytest.mark.parametrize("k", KS)
def test_every_run_descends_to_where_scikit_learn_ends(k):
    for start, seeding in product(kmeans.STARTS, kmeans.SEEDINGS):
        run = kmeans.run(k, start, seeding)
        assert (np.diff([each.inertia(kmeans.POINTS) for each in run]) <= 1e-9).all()
        # Scikit-learn would relocate a centre that ends with no points, so it is left out.
        used = np.unique(run[-1].assigned)
        first = next(each for each in run if np.array_equal(np.unique(each.assigned), used))
        model = KMeans(len(used), init=first.centres[used], n_init=1, tol=0).fit(kmeans.POINTS)
        assert run[-1].centres[used] == pytest.approx(model.cluster_centers_)
        assert shown("Inertia now", kmeans.LAST_STEP, k, start, seeding) == f"{model.inertia_:.1f}"
        assert "converged" in shown("This step", kmeans.LAST_STEP, k, start, seeding)


def test_the_third_step_follows_one_round_of_scikit_learn():
    model = KMeans(4, init=kmeans.run(4, 1, "random")[0].centres, n_init=1, max_iter=1)
    assert shown("Inertia now", 3, 4, 1, "random") == f"{model.fit(kmeans.POINTS).inertia_:.1f}"


def test_the_caption_is_true():
    best = {k: float(shown("Best start gives", 1, k, 1, "random")) for k in KS}
    assert (np.diff(list(best.values())) < 0).all()
    ends = [float(shown("Final inertia", 1, 4, start, "random")) for start in kmeans.STARTS]
    assert min(ends) == best[4] < max(ends) / 2


def test_plus_plus_draws_in_proportion_to_the_squared_distance():
    line, rng = np.array([[0.0], [1.0], [3.0]]), np.random.default_rng(0)
    drawn = Counter(tuple(plus_plus(line, 2, rng).ravel()) for _ in range(1500))
    assert drawn[0, 3] / (drawn[0, 1] + drawn[0, 3]) == pytest.approx(9 / 10, abs=0.04)
