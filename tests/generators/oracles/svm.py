from itertools import product

import numpy as np
from scipy.linalg import lstsq, norm
from scipy.optimize import nnls


def svm_margin(w):
    # The shortest move that takes w·x from -1 to +1.
    crossing, *_ = lstsq([w], [2.0])
    return {"norm": norm(w), "width": norm(crossing)}


def svm_margin_mistakes(w):
    length, l1 = norm(w), norm(w, 1)
    return {
        "norm": {"l1-norm": l1, "no-root": length**2},
        "width": {
            "half-width": 1 / length,
            "inverted": length / 2,
            "l1-norm": 2 / l1,
            "no-root": 2 / length**2,
            "norm": length,
        },
    }


def _hard_margin(points, y):
    """Returns w, b and the multipliers, by Lawson and Hanson's least-distance programming.

    Without b, the task is to find the shortest w with w·(p - n) ≥ 2 for every pair of a
    positive point p and a negative point n.
    """
    points, y = np.array(points, dtype=float), np.array(y)
    pairs = np.array(list(product(np.flatnonzero(y > 0), np.flatnonzero(y < 0))))
    gaps = points[pairs[:, 0]] - points[pairs[:, 1]]
    system = np.vstack([gaps.T, np.full(len(pairs), 2)])
    weights, residual = nnls(system, np.eye(len(system))[-1])
    pair_multipliers = weights / residual**2
    w = pair_multipliers @ gaps
    multipliers = np.bincount(pairs.ravel(), np.repeat(pair_multipliers, 2))
    return w, 1 - min(points[y > 0] @ w), multipliers


def svm_two_points(positive, negative):
    w, b, _ = _hard_margin([positive, negative], [1, -1])
    return {"w": w, "b": b, "width": 2 / norm(w)}


def svm_two_points_mistakes(positive, negative):
    gap, midpoint = np.subtract(positive, negative), np.add(positive, negative) / 2
    w, unit = 2 * gap / (gap @ gap), gap / norm(gap)
    return {
        "w": {"lost-two": w / 2, "raw-difference": gap, "swapped-classes": -w, "unit-normal": unit},
        "b": {
            "raw-difference": -gap @ midpoint,
            "unit-normal": -unit @ midpoint,
            "wrong-sign": w @ midpoint,
        },
        "width": {"half-width": 1 / norm(w), "norm": norm(w), "squared": gap @ gap},
    }


def _least_slack(functional_margin):
    """By search over the tenths, which is where drawn margins lie."""
    return next(k / 10 for k in range(1000) if functional_margin + k / 10 > 1 - 1e-9)


def margin_after_removal(negatives, positives, removed):
    kept = [x for x in negatives + positives if x != removed]
    (w,), b, _ = _hard_margin(np.c_[kept], [1 if x in positives else -1 for x in kept])
    return {"width": 2 / w, "boundary": -b / w}


def margin_after_removal_mistakes(negatives, positives, removed):
    def closest_pair(first, second):
        return min(product(first, second), key=lambda pair: abs(pair[0] - pair[1]))

    kept = [[x for x in group if x != removed] for group in (negatives, positives)]
    old, new = closest_pair(negatives, positives), closest_pair(*kept)
    return {
        "width": {"half-width": np.ptp(new) / 2, "unchanged": np.ptp(old)},
        "boundary": {
            "class-means": (np.mean(kept[0]) + np.mean(kept[1])) / 2,
            "unchanged": np.mean(old),
        },
    }


def svm_slack(y, w, b, x):
    tenths = round(10 * y * np.dot([*w, b], [*x, 1]))
    regimes = {
        "Wrong side of the decision boundary": tenths < 0,
        "On the decision boundary": tenths == 0,
        "Correct side, but strictly inside the margin strip": 0 < tenths < 10,
        "Correct side, on or beyond its margin plane": tenths >= 10,
    }
    return {"slack": _least_slack(tenths / 10), "regime": max(regimes, key=regimes.get)}


def svm_slack_mistakes(y, w, b, x):
    score = np.dot(w, x) + b
    return {
        "slack": {
            "distance": max(0, 1 - y * score) / norm(w),
            "negative": 1 - y * score,
            "no-bias": max(0, 1 - y * np.dot(w, x)),
            "no-label": max(0, 1 - score),
            "to-boundary": abs(score),
        },
        "regime": {"slack-as-error": "Wrong side of the decision boundary"},
    }


def soft_margin_objective(w, c, margins):
    total = sum(map(_least_slack, margins))
    return {"total_slack": total, "objective": norm(w) ** 2 / 2 + c * total}


def soft_margin_objective_mistakes(w, c, margins):
    shortfalls = 1 - np.array(margins)
    slack, length = shortfalls[shortfalls > 0].sum(), norm(w)
    return {
        "total_slack": {
            "errors-only": shortfalls[shortfalls > 1].sum(),
            "negative-slack": shortfalls.sum(),
        },
        "objective": {
            "c-on-norm": c * length**2 / 2 + slack,
            "mean-slack": length**2 / 2 + c * slack / len(margins),
            "no-half": length**2 + c * slack,
            "not-squared": length / 2 + c * slack,
        },
    }


def svm_c_to_lambda(c, n):
    # Objectives in proportion share a minimiser, so match the ratio of penalty to loss.
    w, losses = 1.7, np.linspace(0.1, 2, n)
    ratio = (w**2 / 2) / (c * losses).sum()
    return {"lambda_sum": ratio * losses.sum() / w**2, "lambda_mean": ratio * losses.mean() / w**2}


def svm_c_to_lambda_mistakes(c, n):
    return {
        "lambda_sum": {"lost-two": 1 / c, "not-inverted": c / 2, "two-on-top": 2 / c},
        "lambda_mean": {"as-summed": 1 / (2 * c), "times-n": n / (2 * c)},
    }


def svm_dual_two_points(positive, negative):
    w, _, multipliers = _hard_margin([positive, negative], [1, -1])
    return {"alpha": multipliers[0], "w": w}


def svm_dual_two_points_mistakes(positive, negative):
    gap = np.subtract(positive, negative)
    alpha = 2 / (gap @ gap)
    return {
        "alpha": {"counted-once": alpha / 2, "not-squared": 2 / norm(gap), "total": 2 * alpha},
        "w": {"no-labels": alpha * np.add(positive, negative), "no-multipliers": gap},
    }


def svm_dual_weights(points, y, alpha):
    # This ignores alpha, so the drawn multipliers are checked too.
    w, b, multipliers = _hard_margin(points, y)
    return {"missing": multipliers[-1], "w": w, "b": b}


def svm_dual_weights_mistakes(points, y, alpha):
    points, missing = np.array(points), abs(np.dot(alpha, y[:-1]))
    multipliers = np.array([*alpha, missing])
    w = (multipliers * y) @ points
    return {
        "missing": {"signed": -missing, "sum-to-one": 1 - sum(alpha)},
        "w": {"no-labels": multipliers @ points, "no-multipliers": y @ points},
        "b": {"on-boundary": -w @ points[0], "wrong-sign": w @ points[0] - y[0]},
    }


def support_vectors(y, score):
    # A multiplier is minus a subgradient of the hinge, so look at its slope on each side.
    margins = dict(zip("PQRSTU", np.multiply(y, score), strict=False))
    return {
        "certain": [p for p, m in margins.items() if _least_slack(m + 0.1) < _least_slack(m)],
        "ruled_out": [p for p, m in margins.items() if _least_slack(m - 0.1) == _least_slack(m)],
    }


def support_vectors_mistakes(y, score):
    names, margins = np.array(list("PQRSTU"[: len(y)])), np.multiply(y, score)
    return {
        "certain": {
            "errors-only": list(names[margins < 0]),
            "on-plane-certain": list(names[margins <= 1]),
            "plane-only": list(names[margins == 1]),
        },
        "ruled_out": {
            "all-correct": list(names[margins > 0]),
            "on-plane-ruled-out": list(names[margins >= 1]),
        },
    }
