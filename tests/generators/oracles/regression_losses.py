import numpy as np
from scipy import linalg, optimize, special
from scipy.spatial import distance
from sklearn.metrics import mean_absolute_error, mean_squared_error

from tests.generators.differences import slope


def mse_mae(y, y_hat):
    return {"mse": mean_squared_error(y, y_hat), "mae": mean_absolute_error(y, y_hat)}


def best_constant(y):
    def squared(constant):
        return sum((target - constant) ** 2 for target in y)

    return {
        "mse_minimiser": optimize.brentq(lambda c: slope(squared, c, 1), min(y), max(y)),
        "mae_minimiser": min(y, key=lambda c: sum(abs(target - c) for target in y)),
    }


def outlier_share(errors):
    squares, sizes = sorted(e * e for e in errors), sorted(map(abs, errors))
    return {
        "growth": squares[-1] / squares[0],
        "squared_share": 100 - 100 * sum(squares[:-1]) / sum(squares),
        "absolute_share": 100 - 100 * sum(sizes[:-1]) / sum(sizes),
    }


def mse_mae_slope(y, y_hat, example):
    def slope_of(total):
        nudge = np.eye(len(y))[example - 1]
        return slope(lambda h: total(y, y_hat + h * nudge) / len(y), 0)

    return {"mse_slope": slope_of(distance.sqeuclidean), "mae_slope": slope_of(distance.cityblock)}


def huber(residuals, delta):
    return {"huber": special.huber(delta, residuals).mean()}


def huber_slope(residuals, delta, x):
    e, x = np.array(residuals), np.array(x)
    return {
        "slopes": slope(lambda e: special.huber(delta, e), e),
        "gradient": slope(lambda w: special.huber(delta, e - w * x).mean(), 0),
    }


def weight_penalties(w, strength):
    def penalties(w):
        return strength * np.array([linalg.norm(w) ** 2, linalg.norm(w, 1)])

    nudge = np.array([weight == max(w, key=abs) for weight in w])
    l2, l1 = penalties(w)
    return {"l2": l2, "l1": l1, "slopes": slope(lambda h: penalties(w + h * nudge), 0)}


def ridge_fit(x, y, ridge):
    """Least squares by SVD, with the penalty as extra rows."""
    width = len(x[0])
    return np.linalg.lstsq([*x, *(ridge**0.5 * np.eye(width))], [*y, *[0] * width], rcond=None)[0]


def normal_equation(x, y, ridge):
    return {
        "gram": sum(np.outer(row, row) for row in x)[np.triu_indices(2)],
        "moments": sum(np.multiply(row, target) for row, target in zip(x, y, strict=True)),
        "w": ridge_fit(x, y, ridge),
    }


def ridge_strength(x, y, target):
    def weight(ridge):
        return ridge_fit([[value] for value in x], y, ridge)[0]

    return {
        "unpenalised": weight(0),
        "ridge": optimize.brentq(lambda ridge: weight(ridge) - target, 0, 1000),
    }


def normal_equation_cost(n, d, bytes_per_number):
    # A broadcast view reports the full matrix's size without allocating it.
    gram = np.broadcast_to(np.zeros(1, f"f{bytes_per_number}"), (d, d))
    return {"operations": gram.size * len(gram) / 1e12, "gigabytes": gram.nbytes / 1e9}
