from itertools import product
from math import e, exp, log, prod

import numpy as np
from scipy.optimize import brentq, minimize_scalar
from scipy.stats import binom
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.generators.differences import slope


def classification_stump(children, criterion):
    """Fits one weighted row for each class of each child. The only feature names the child."""
    sides, classes = np.nonzero(children)
    weights = np.array(children)[sides, classes]
    stump = DecisionTreeClassifier(criterion=criterion, max_depth=1)
    return stump.fit(sides[:, None], classes, sample_weight=weights).tree_


def node_impurity(counts):
    return {name: classification_stump([counts], name).impurity[0] for name in ("gini", "entropy")}


def node_impurity_mistakes(counts):
    shares = [count / sum(counts) for count in counts if count]
    return {
        "gini": {"purity": sum(p * p for p in shares), "error-rate": sum(sorted(shares)[:-1])},
        "entropy": {
            "nats": sum(p * log(1 / p) for p in shares),
            "minus-lost": sum(p * log(p, 2) for p in shares),
        },
    }


def split_gain(left, right, criterion):
    tree = classification_stump([left, right], criterion)
    return {
        "parent": tree.impurity[0],
        "gain": tree.compute_feature_importances(normalize=False)[0],
    }


def split_gain_mistakes(left, right, criterion):
    parent, *children = classification_stump([left, right], criterion).impurity
    return {
        "parent": {"purity": 1 - parent, "nats": parent * log(2)},
        "gain": {
            "unweighted": parent - np.mean(children),
            "children": np.average(children, weights=[sum(left), sum(right)]),
        },
    }


def regression_split(x, y):
    tree = DecisionTreeRegressor(max_depth=1).fit(np.c_[x], y).tree_
    return {"threshold": tree.threshold[0], "means": tree.value[1:].ravel().tolist()}


def regression_split_mistakes(x, y):
    size = np.searchsorted(x, regression_split(x, y)["threshold"])
    cut = min(range(1, len(x)), key=lambda cut: np.var(y[:cut]) + np.var(y[cut:]))
    return {
        "threshold": {
            "data-point": x[size - 1],
            "unweighted": (x[cut - 1] + x[cut]) / 2,
            "median": np.median(x),
        },
        "means": {"sums": [sum(y[:size]), sum(y[size:])]},
    }


def impurity_importance(uses, rows, gains):
    removed = {0: 0.0, 1: 0.0}
    for used, count, gain in zip(uses, rows, gains, strict=True):
        # A split that separates these two targets, of equal weight, lowers the variance by `gain`.
        targets = [-np.sqrt(gain), np.sqrt(gain)]
        tree = DecisionTreeRegressor().fit([[0], [1]], targets, sample_weight=[count / 2] * 2).tree_
        parent, left, right = tree.weighted_n_node_samples * tree.impurity
        removed[used] += parent - left - right
    return {"importance": removed[1] / sum(removed.values())}


def impurity_importance_mistakes(uses, rows, gains):
    own = [gain for used, gain in zip(uses, gains, strict=True) if used]
    return {
        "importance": {
            "rows-ignored": sum(own) / sum(gains),
            "splits-counted": len(own) / len(gains),
        }
    }


def out_of_bag_share(n, trees):
    chance = binom.pmf(0, n, 1 / n)
    return {"chance": chance, "expected": binom.mean(trees, chance)}


def out_of_bag_share_mistakes(n, trees):
    drawn = binom.sf(0, n, 1 / n)
    return {
        "chance": {"in-bag": drawn, "limit": 1 / e, "one-draw": (n - 1) / n},
        "expected": {"trees-that-saw-it": trees * drawn},
    }


def majority_vote_accuracy(accuracies):
    distribution = [1]  # of the number of right votes
    for p in accuracies:
        distribution = np.convolve(distribution, [1 - p, p])
    return {"majority": distribution[len(distribution) // 2 :].sum()}


def majority_vote_accuracy_mistakes(accuracies):
    voters, p = len(accuracies), accuracies[0]
    split_wins = [
        votes for votes in product((0, 1), repeat=voters) if voters / 2 < sum(votes) < voters
    ]
    return {
        "majority": {
            "no-unanimity": sum(
                prod(q if vote else 1 - q for q, vote in zip(accuracies, votes, strict=True))
                for votes in split_wins
            ),
            "mean-accuracy": sum(accuracies) / voters,
            "no-coefficient": sum(
                p**right * (1 - p) ** (voters - right)
                for right in range(voters)
                if right > voters / 2
            )
            + p**voters,
        }
    }


def variance_of_average(models, v, rho):
    covariance = np.full((models, models), rho * v, dtype=float)
    np.fill_diagonal(covariance, v)
    weights = np.full(models, 1 / models)
    return weights @ covariance @ weights


def ensemble_variance(models, v, rho):
    # The variance is linear in 1/B, so two sizes extrapolate exactly to the limit.
    limit = 2 * variance_of_average(4, v, rho) - variance_of_average(2, v, rho)
    return {"variance": variance_of_average(models, v, rho), "limit": limit}


def ensemble_variance_mistakes(models, v, rho):
    independent = variance_of_average(models, v, 0)
    return {
        "variance": {
            "independent": independent,
            "floor-only": rho * v,
            "whole-variance": rho * v + independent,
        },
        "limit": {"vanishes": 0},
    }


def boosting_round(x, y, threshold, eta):
    model = GradientBoostingRegressor(n_estimators=1, max_depth=1, learning_rate=eta)
    model.fit(np.c_[x] > threshold, y)
    return {
        "start": model.init_.predict([[0]])[0],
        "leaf": model.estimators_[0, 0].predict([[0]])[0],
        "prediction": model.predict([[0]])[0],
    }


def boosting_round_mistakes(x, y, threshold, eta):
    start = np.mean(y)
    left = np.mean([target for at, target in zip(x, y, strict=True) if at <= threshold])
    return {
        "start": {"zero": 0},
        "leaf": {"targets": left, "sign": start - left},
        "prediction": {"no-rate": left, "step-only": eta * (left - start)},
    }


def adaboost_round(weights, wrong, example):
    def reweighted(alpha):
        return weights * np.exp(np.where(wrong, alpha, -alpha))

    alpha = brentq(lambda at: slope(lambda alpha: reweighted(alpha).sum(), at), 0, 10)
    new = reweighted(alpha)
    return {"error": np.dot(weights, wrong), "alpha": alpha, "weight": new[example - 1] / new.sum()}


def adaboost_round_mistakes(weights, wrong, example):
    error = np.dot(weights, wrong)
    log_odds = log((1 - error) / error)
    factor = exp(log_odds / 2 if wrong[example - 1] else -log_odds / 2)
    return {
        "error": {"unweighted": sum(wrong) / len(wrong)},
        "alpha": {"no-half": log_odds, "inverted": log(error / (1 - error)) / 2},
        "weight": {"not-rescaled": weights[example - 1] * factor},
    }


def best_leaf(g, h, lam, gamma):
    return minimize_scalar(lambda w: g * w + h * w**2 / 2 + lam * w**2 / 2 + gamma)


def newton_leaf(gradients, hessians, lam, gamma):
    left, right = (best_leaf(g, h, lam, gamma) for g, h in zip(gradients, hessians, strict=True))
    parent = best_leaf(sum(gradients), sum(hessians), lam, gamma)
    return {"leaves": [left.x, right.x], "gain": parent.fun - left.fun - right.fun}


def newton_leaf_mistakes(gradients, hessians, lam, gamma):
    g, h = np.array(gradients), np.array(hessians)
    free = newton_leaf(gradients, hessians, lam, 0)["gain"]
    return {
        "leaves": {"sign": (g / (h + lam)).tolist(), "no-lambda": (-g / h).tolist()},
        "gain": {
            "no-parent": sum(g * g / (h + lam)) / 2 - gamma,
            "no-half": 2 * free - gamma,
            "no-gamma": free,
        },
    }
