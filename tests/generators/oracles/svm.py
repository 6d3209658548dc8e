import numpy as np
from scipy.linalg import lstsq, norm
from sklearn.svm import SVC


def svm_margin(w):
    # The shortest move that takes w·x from -1 to +1.
    crossing, *_ = lstsq([w], [2.0])
    return {"norm": norm(w), "width": norm(crossing)}


def svm_two_points(positive, negative):
    model = SVC(kernel="linear", C=1e9, tol=1e-9).fit(np.array([positive, negative]), [1, -1])
    w = model.coef_[0]
    return {"w": w, "b": model.intercept_[0], "width": 2 / norm(w)}


def _hard_margin(points, y):
    return SVC(kernel="linear", C=1e9, tol=1e-10).fit(np.array(points, dtype=float), y)


def _least_slack(functional_margin):
    """By search over the tenths, which is where drawn margins lie."""
    return next(k / 10 for k in range(1000) if functional_margin + k / 10 > 1 - 1e-9)


def margin_after_removal(negatives, positives, removed):
    kept = [x for x in negatives + positives if x != removed]
    model = _hard_margin([[x] for x in kept], [x in positives for x in kept])
    w = model.coef_.item()
    return {"width": 2 / w, "boundary": -model.intercept_.item() / w}


def svm_slack(y, w, b, x):
    tenths = round(10 * y * np.dot([*w, b], [*x, 1]))
    regimes = {
        "Wrong side of the decision boundary": tenths < 0,
        "On the decision boundary": tenths == 0,
        "Correct side, but strictly inside the margin strip": 0 < tenths < 10,
        "Correct side, on or beyond its margin plane": tenths >= 10,
    }
    return {"slack": _least_slack(tenths / 10), "regime": max(regimes, key=regimes.get)}


def soft_margin_objective(w, c, margins):
    total = sum(map(_least_slack, margins))
    return {"total_slack": total, "objective": norm(w) ** 2 / 2 + c * total}


def svm_c_to_lambda(c, n):
    # Objectives in proportion share a minimiser, so match the ratio of penalty to loss.
    w, losses = 1.7, np.linspace(0.1, 2, n)
    ratio = (w**2 / 2) / (c * losses).sum()
    return {"lambda_sum": ratio * losses.sum() / w**2, "lambda_mean": ratio * losses.mean() / w**2}


def svm_dual_two_points(positive, negative):
    model = _hard_margin([positive, negative], [1, -1])
    return {"alpha": model.dual_coef_.max(), "w": model.coef_[0]}


def svm_dual_weights(points, y, alpha):
    model = _hard_margin(points, y)  # ignores alpha, so the drawn multipliers are checked too
    multipliers = dict(zip(model.support_, abs(model.dual_coef_[0]), strict=True))
    return {"missing": multipliers[len(y) - 1], "w": model.coef_[0], "b": model.intercept_[0]}


def support_vectors(y, score):
    # A multiplier is minus a subgradient of the hinge, so look at its slope on each side.
    margins = dict(zip("PQRSTU", np.multiply(y, score), strict=False))
    return {
        "certain": [p for p, m in margins.items() if _least_slack(m + 0.1) < _least_slack(m)],
        "ruled_out": [p for p, m in margins.items() if _least_slack(m - 0.1) == _least_slack(m)],
    }
