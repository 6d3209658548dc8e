import pytest

from quizzer.answers.terms import meant_term
from quizzer.problem import Term

NAMES = [
    "Mean squared error, MSE", "Mean absolute error, MAE", "Adam", "AdamW", "Precision",
    "L2 regularisation", "Hinge loss", "Support vector", "K-nearest neighbours, KNN", "Fβ score",
    "F₁ score", "Cross-entropy", "Unsupervised learning", "Type I error", "Macro average",
    "Mercer's condition", "Bias (statistical)", "Naïve Bayes", "R²", "Logit", "Logistic loss",
    "Area under the curve (AUC)", "Loss function",
]  # fmt: skip
TERMS = {n.split(", ")[0]: Term(n, n.split(", ")[0], tuple(n.split(", ")[1:]), "") for n in NAMES}


def meant(asked, typed):
    others = [term for name, term in TERMS.items() if name != asked]
    term = meant_term(typed, [TERMS[asked], *others])
    return term and term.name


@pytest.mark.parametrize(
    ("asked", "spellings"),
    [
        (
            "Mean squared error",
            ["mse", "M.S.E.", "mean square error", "MSE (mean squared error)", "mse loss"],
        ),
        ("K-nearest neighbours", ["KNN / k nearest neighbours", "kNN or k-nearest neighbors"]),
        ("Precision", ["precison", "PRECISOIN", " the precision. "]),
        ("L2 regularisation", ["l2-regularization", "L2 regularizaton", "l 2 regularisation"]),
        ("Hinge loss", ["hinge", "hingeloss", "hinge loss function", "hinje loss"]),
        ("Support vector", ["support vectors", "a suport vector"]),
        ("K-nearest neighbours", ["k nearest neighbors", "k-NN", "k nearest neighbour"]),
        ("Fβ score", ["F-beta", "fbeta score"]),
        ("F₁ score", ["f1", "F1-score"]),
        ("Cross-entropy", ["crossentropy", "cross entropy loss", "crossentrpy"]),
        ("Mercer's condition", ["mercers condition", "Mercer’s Condition", "mercer condition"]),
        ("Bias (statistical)", ["bias"]),
        ("Naïve Bayes", ["naive bayes"]),
        ("R²", ["r2", "R^2"]),
        ("Area under the curve (AUC)", ["auc", "area under the curve"]),
    ],
)
def test_a_term_passes_however_it_is_spelt(asked, spellings):
    assert [meant(asked, typed) for typed in spellings] == [asked] * len(spellings)


@pytest.mark.parametrize(
    ("asked", "typed", "taken_for"),
    [
        ("Mean squared error", "MAE", "Mean absolute error"),
        ("Mean squared error", "MSE (mean absolute error)", "Mean absolute error"),
        ("Mean squared error", "RMSE", None),
        ("Mean squared error", "mean squared", None),
        ("Mean squared error", "MSE or MAE", "Mean absolute error"),
        ("Mean squared error", "MSE/RMSE", None),
        ("AdamW", "adam", "Adam"),
        ("Adam", "adamw", "AdamW"),
        ("L2 regularisation", "L1 regularisation", None),
        ("Unsupervised learning", "supervised learning", None),
        ("Type I error", "type II error", None),
        ("Macro average", "micro average", None),
        ("F₁ score", "F2 score", None),
        ("Bias (statistical)", "statistical", None),
        ("Hinge loss", "loss", "Loss function"),
        ("Precision", "?!", None),
        ("Precision", " / ", None),
    ],
)
def test_another_term_never_passes(asked, typed, taken_for):
    assert meant(asked, typed) == taken_for


def test_a_term_that_two_decks_define_passes_for_either():
    mine, theirs = Term("a", "Recall", (), ""), Term("b", "recall", ("TPR",), "")
    assert meant_term("recal", [mine, theirs]) is mine
