import numpy as np
from scipy.stats import norm

from tests.derivations.second_route.numerics import derivative

MISTAKES = {
    "ridge-in-matrices": [
        ("flipped sign", 1, "w = (X^T X - lambda I)^-1 X^T y"),
        ("dropped factor", 1, "w = (X^T X + I)^-1 X^T y"),
        ("missing transpose", 1, "w = (X^T X + lambda I)^-1 X y"),
        ("swapped product", 1, "w = X^T y (X^T X + lambda I)^-1"),
        ("swapped product", 1, "w = (X X^T + lambda I)^-1 X^T y"),
    ],
    "logistic-gradient": [
        ("flipped sign", 1, "X^T (y - p)"),
        ("dropped factor", 1, "dp_i/dw = p_i x_i"),
        ("missing transpose", 1, "X (p - y)"),
        ("swapped product", 1, "(p - y) X^T"),
    ],
    "logistic-hessian": [
        ("flipped sign", 1, "sum_i p_i (1 + p_i) x_i x_i^T"),
        ("dropped factor", 1, "sum_i p_i x_i x_i^T"),
        ("missing transpose", 1, "X diag(p ⊙ (1 - p)) X"),
        ("swapped product", 1, "sum_i p_i (1 - p_i) x_i^T x_i"),
        ("dropped factor", 2, "sum_i p_i (1 - p_i) (x_i^T v)"),
    ],
    "slope-is-covariance-ratio": [
        ("flipped sign", 1, "a = ybar + b xbar"),
        ("dropped factor", 2, "-2 Sxy + b Sxx"),
        ("inverted ratio", 3, "b = Sxx/Sxy"),
    ],
    "gaussian-prior-gives-ridge": [
        ("flipped sign", 1, "‖y - X w‖^2 - (v/tau^2) ‖w‖^2"),
        ("dropped factor", 1, "‖y - X w‖^2 + ‖w‖^2/tau^2"),
    ],
}


def classified_examples(rng):
    """Returns X, w and y. The scores are small, so that no probability is close to 0 or 1."""
    return rng.normal(size=(7, 5)), rng.normal(size=5) / 4, rng.permutation([0, 0, 0, 1, 1, 1, 1])


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def cross_entropy(p, y):
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


def probability_step(x, w):
    p = sigmoid(x @ w)
    slopes = derivative(lambda w: sigmoid(x @ w), w)
    return {"dp_i/dw = p_i (1 - p_i) x_i": ((p * (1 - p))[:, None] * x, slopes)}


def ridge_in_matrices(rng):
    x, y, penalty = rng.normal(size=(7, 5)), rng.normal(size=7), rng.uniform(0.5, 2)
    identity = np.eye(5)
    # The penalty is the squared error of five more examples, whose targets are zero.
    w = np.linalg.lstsq(np.vstack([x, np.sqrt(penalty) * identity]), np.pad(y, (0, 5)))[0]
    return {
        "X^T X w + lambda w = X^T y": (x.T @ x @ w + penalty * w, x.T @ y),
        "(X^T X + lambda I) w = X^T y": ((x.T @ x + penalty * identity) @ w, x.T @ y),
        "w = (X^T X + lambda I)^-1 X^T y": (
            w,
            np.linalg.inv(x.T @ x + penalty * identity) @ x.T @ y,
        ),
    }


def logistic_gradient(rng):
    x, w, y = classified_examples(rng)
    p = sigmoid(x @ w)
    return {
        **probability_step(x, w),
        "dL/dp_i = (p_i - y_i)/(p_i (1 - p_i))": (
            (p - y) / (p * (1 - p)),
            derivative(lambda p: cross_entropy(p, y), p),
        ),
        "X^T (p - y)": (x.T @ (p - y), derivative(lambda w: cross_entropy(sigmoid(x @ w), y), w)),
    }


def logistic_hessian(rng):
    x, w, y = classified_examples(rng)
    p, v = sigmoid(x @ w), rng.normal(size=5)
    hessian = derivative(lambda w: x.T @ (sigmoid(x @ w) - y), w)
    return {
        **probability_step(x, w),
        "sum_i p_i (1 - p_i) x_i x_i^T": (np.einsum("i,ij,ik->jk", p * (1 - p), x, x), hessian),
        "sum_i p_i (1 - p_i) (v^T x_i) (x_i^T v)": (
            np.sum(p * (1 - p) * (v @ x.T) * (x @ v)),
            v @ hessian @ v,
        ),
        "sum_i p_i (1 - p_i) (x_i^T v)^2": (np.sum(p * (1 - p) * (x @ v) ** 2), v @ hessian @ v),
    }


def slope_is_covariance_ratio(rng):
    x, y = rng.normal(size=(2, 7))
    n, any_slope = len(x), rng.normal()
    b, a = np.polyfit(x, y, 1)
    (s_xx, s_xy), _ = (n - 1) * np.cov(x, y)

    def loss_at_best_intercept(slope):
        return n * np.var(y - slope * x)

    return {
        "n ybar - n a - n b xbar = 0": (n * y.mean() - n * a - n * b * x.mean(), 0),
        "a = ybar - b xbar": (a, y.mean() - b * x.mean()),
        "-2 Sxy + 2 b Sxx": (
            -2 * s_xy + 2 * any_slope * s_xx,
            derivative(loss_at_best_intercept, any_slope),
        ),
        "b = Sxy/Sxx": (b, s_xy / s_xx),
    }


def gaussian_prior_gives_ridge(rng):
    x, w, y = rng.normal(size=(7, 5)), rng.normal(size=5), rng.normal(size=7)
    v, tau = rng.uniform(0.5, 2, size=2)

    def log_density(errors, weights):
        return norm.logpdf(errors, scale=v**0.5).sum() + norm.logpdf(weights, scale=tau).sum()

    # Subtracting the value at the peak removes the constant factor.
    loss = -2 * v * (log_density(y - x @ w, w) - log_density(0 * y, 0 * w))
    rss = np.sum((y - x @ w) ** 2)
    return {
        "-2 v (-‖y - X w‖^2/(2 v) - ‖w‖^2/(2 tau^2))": (
            -2 * v * (-rss / (2 * v) - w @ w / (2 * tau**2)),
            loss,
        ),
        "‖y - X w‖^2 + (v/tau^2) ‖w‖^2": (rss + v / tau**2 * (w @ w), loss),
    }
