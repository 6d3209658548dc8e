"""Keys follow scikit-learn's conventions. It is too slow to be these skills' oracle in a sweep."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.svm import SVC

from quizzer.generators import generate
from tests.generators.contract import agrees


def roc_auc(scores, labels):
    return {"roc_auc": metrics.roc_auc_score(labels, scores)}


def average_precision(scores, labels):
    return {"average_precision": metrics.average_precision_score(labels, scores)}


def macro_micro_f1(matrix):
    cases = [np.repeat(axis.ravel(), np.ravel(matrix)) for axis in np.indices(np.shape(matrix))]
    return {kind: metrics.f1_score(*cases, average=kind) for kind in ("macro", "micro")}


def naive_bayes(vocabulary, classes, counts, documents, alpha, message_counts):
    # Each class's words are shared evenly among its documents, so the model finds the priors too.
    rows = np.repeat(np.divide(counts, np.c_[documents]), documents, axis=0)
    model = MultinomialNB(alpha=alpha).fit(rows, np.repeat([0, 1], documents))
    return {"posterior": model.predict_proba([message_counts])[0, 0]}


def knn_vote(points, labels, query, k):
    model = KNeighborsClassifier(k, algorithm="kd_tree").fit(points, labels)
    return {"prediction": model.predict([query])[0]}


def knn_regression(distances, targets, k):
    model = KNeighborsRegressor(k, weights="distance", algorithm="kd_tree")
    return {"weighted": model.fit(np.c_[distances], targets).predict([[0]])[0]}


def svm_dual_weights(points, y, alpha):
    model = SVC(kernel="linear", C=1e9, tol=1e-10).fit(points, y)
    return {"w": model.coef_[0], "b": model.intercept_[0]}


def rbf_kernel(x, z, gamma):
    return {"kernel": metrics.pairwise.rbf_kernel([x], [z], gamma=gamma).item()}


@pytest.mark.parametrize(
    "reference",
    [
        roc_auc,
        average_precision,
        macro_micro_f1,
        naive_bayes,
        knn_vote,
        knn_regression,
        svm_dual_weights,
        rbf_kernel,
    ],
)
def test_keys_agree_with_scikit_learn(reference):
    for seed in range(10):
        problem = generate(reference.__name__.replace("_", "-"), seed)
        parts = {part.id: part for part in problem.parts}
        for name, expected in reference(**problem.givens).items():
            assert agrees(parts[name], parts[name].answer, expected), f"{name} at seed {seed}"
