"""Skills with long working draw numbers that suit pencil and paper, and that make sense."""

import numpy as np
import pytest

from quizzer.generators.kit.skill_modules import draw_skill
from quizzer.generators.registry import find_skill


def whole(values):
    return np.allclose(values, np.round(values))


def needs_only_ln_2(y, y_hat):
    return whole(np.log2((1 + y) / (1 + y_hat)))


def has_round_f1_denominators(matrix):
    return whole(400 / (matrix.sum(axis=0) + matrix.sum(axis=1))) and whole(400 / matrix.sum())


def has_whole_second_moment(gradients, beta2, **_):
    return whole(np.average(gradients**2, weights=[beta2, 1]))


def squared_distances(points, query, feature_std=1, **_):
    return (((points - query) / feature_std) ** 2).sum(axis=1)


IS_KIND = {
    "rmsle": needs_only_ln_2,
    "macro-micro-f1": has_round_f1_denominators,
    "adam-moments": has_whole_second_moment,
    "naive-bayes-log-odds": lambda first, second, **_: len(first) == 2 and whole(1 / second),
    "gaussian-naive-bayes": lambda x, means, variances, **_: whole((x - means) / variances**0.5),
    "kernel-svm-score": lambda **givens: len(set(squared_distances(**givens))) == 2,
    "nearest-after-scaling": lambda **givens: whole(10 * squared_distances(**givens) ** 0.5),
    "knn-vote": lambda **givens: whole(squared_distances(**givens) ** 0.5),
    "neighbourhood-side": lambda n, k, d: whole(20 * (k / n) ** (1 / d)),
    "quadratic-feature-map": lambda x, z, **_: any(x != z),
    "adamw-decay": lambda w, m_hat, **_: w > 0 and m_hat > 0,
}


def problems(skill_id):
    return [draw_skill(find_skill(skill_id), seed=seed) for seed in range(20)]


@pytest.mark.parametrize("skill_id", IS_KIND)
def test_the_numbers_are_kind(skill_id):
    for problem in problems(skill_id):
        givens = {name: np.array(value) for name, value in problem.givens.items()}
        assert IS_KIND[skill_id](**givens), problem.givens


def test_fraud_is_rare():
    frauds = [each for each in problems("bernoulli-naive-bayes") if "fraud" in each.prompt]
    assert max(each.givens["prior"] for each in frauds) <= 0.05
