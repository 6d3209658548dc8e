"""An interviewer's follow-up: the same numbers, with one assumption changed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from quizzer.generators.kit.build import given_problem
from quizzer.generators.registry import find_skill
from quizzer.problem import Problem


@dataclass(frozen=True)
class Twist:
    words: str
    given: str
    change: Callable[[Any], Any]
    part: str  # the one to answer again


def _times(factor: float) -> Callable[[Any], Any]:
    def scaled(value: Any) -> Any:
        return list(map(scaled, value)) if isinstance(value, list) else round(value * factor, 10)

    return scaled


def _plus(amount: float) -> Callable[[list[float]], list[float]]:
    return lambda values: [round(value + amount, 10) for value in values]


def _first(change: Callable[[Any], Any]) -> Callable[[list[Any]], list[Any]]:
    return lambda values: [change(values[0]), *values[1:]]


def _largest_tenfold(values: list[float]) -> list[float]:
    place = values.index(max(values))
    return [*values[:place], values[place] * 10, *values[place + 1 :]]


def _two_either_way(k: int) -> int:
    return k - 2 if k > 1 else 3


TWISTS = {
    "mse-mae": Twist(
        "the first target was mistyped, and is 50 higher", "y", _first(lambda y: y + 50), "mse"
    ),
    "best-constant": Twist(
        "the largest value is ten times as large", "y", _largest_tenfold, "mae_minimiser"
    ),
    "huber": Twist("δ is halved", "delta", _times(0.5), "huber"),
    "weight-penalties": Twist("every weight is doubled", "w", _times(2), "l2"),
    "bce": Twist("the first label is flipped", "y", _first(lambda y: 1 - y), "bce"),
    "bce-slope": Twist("the label is flipped", "y", lambda y: 1 - y, "slope"),
    "softmax-ce": Twist("10 is added to every logit", "logits", _plus(10), "ce"),
    "hinge": Twist("every score is doubled", "score", _times(2), "hinge"),
    "gradient-descent": Twist("the loss is twice as steep", "a", _times(2), "eta_limit"),
    "learning-rate-regime": Twist("η is doubled", "eta", _times(2), "regime"),
    "batch-noise": Twist(
        "the new batch is four times its size in the last question", "new", _times(4), "noise_ratio"
    ),
    "momentum": Twist("β is raised to 0.99", "beta", lambda _: 0.99, "terminal"),
    "adam-first-step": Twist("the gradient is 100 times as large", "gradient", _times(100), "step"),
    "adamw-decay": Twist("η is halved", "eta", _times(0.5), "decay"),
    "confusion-metrics": Twist(
        "there are ten times the true negatives", "tn", _times(10), "accuracy"
    ),
    "f-beta": Twist("β is inverted", "beta", lambda beta: round(1 / beta, 2), "f_beta"),
    "precision-at-base-rate": Twist(
        "the false positive rate is halved", "fpr", _times(0.5), "new_precision"
    ),
    "cheapest-threshold": Twist(
        "a false negative costs five times as much", "fn_cost", _times(5), "threshold"
    ),
    "roc-auc": Twist("every score is halved", "scores", _times(0.5), "roc_auc"),
    "average-precision": Twist(
        "every label is flipped", "labels", lambda ys: [1 - y for y in ys], "average_precision"
    ),
    "r-squared": Twist("every prediction is 10 higher", "y_hat", _plus(10), "r2"),
    "rmse": Twist(
        "the first target was mistyped, and is 50 higher", "y", _first(lambda y: y + 50), "rmse"
    ),
    "accuracy-standard-error": Twist("the test set is four times as large", "n", _times(4), "se"),
    "compare-accuracies": Twist("each test set is four times as large", "n", _times(4), "z"),
    "bayes-rule": Twist("the prior is a tenth as large", "prior", _times(0.1), "posterior"),
    "naive-bayes": Twist(
        "the first class has five times the documents", "documents", _first(_times(5)), "posterior"
    ),
    "smoothed-likelihoods": Twist("α is ten times as large", "alpha", _times(10), "likelihoods"),
    "knn-vote": Twist("K is changed by 2", "k", _two_either_way, "prediction"),
    "curse-of-dimensionality": Twist(
        "there are two more dimensions", "d", lambda d: d + 2, "share"
    ),
    "svm-margin": Twist("w is twice as long", "w", _times(2), "width"),
    "soft-margin-objective": Twist("C is ten times as large", "c", _times(10), "objective"),
    "polynomial-kernel": Twist("the degree is one higher", "degree", lambda d: d + 1, "kernel"),
    "rbf-kernel": Twist("γ is doubled", "gamma", _times(2), "kernel"),
}


def twisted(problem: Problem) -> Problem:
    twist = TWISTS[problem.card_id]
    givens = {**problem.givens, twist.given: twist.change(problem.givens[twist.given])}
    changed = given_problem(find_skill(problem.card_id), givens, problem.seed)
    [part] = (part for part in changed.parts if part.id == twist.part)
    return replace(
        changed,
        prompt=f"**Now suppose {twist.words}.**\n\n{changed.prompt}",
        parts=(replace(part, follow_through=None),),
    )
