import numpy as np
from scipy import linalg, optimize, special
from scipy.spatial import distance

from tests.generators.differences import slope


def mse_mae(y, y_hat):
    return {
        "mse": distance.sqeuclidean(y, y_hat) / len(y),
        "mae": distance.cityblock(y, y_hat) / len(y),
    }


def mse_mae_mistakes(y, y_hat):
    e, n = np.subtract(y, y_hat), len(y)
    return {
        "mse": {
            "summed": e @ e,
            "halved": e @ e / (2 * n),
            "squared-mae": abs(e).mean() ** 2,
            "n-minus-one": e @ e / (n - 1),
        },
        "mae": {
            "signs-kept": e.mean(),
            "signs-kept-reversed": -e.mean(),
            "summed": abs(e).sum(),
            "gave-rmse": np.sqrt(e @ e / n),
        },
    }


def best_constant(y):
    def squared(constant):
        return sum((target - constant) ** 2 for target in y)

    return {
        "mse_minimiser": optimize.brentq(lambda c: slope(squared, c, 1), min(y), max(y)),
        "mae_minimiser": min(y, key=lambda c: sum(abs(target - c) for target in y)),
    }


def best_constant_mistakes(y):
    n, median = len(y), np.median(y)
    distances = abs(y - median)
    return {
        "mse_minimiser": {
            "gave-median": median,
            "n-minus-one": sum(y) / (n - 1),
            "outlier-dropped": np.delete(y, distances.argmax()).mean(),
        },
        "mae_minimiser": {
            "gave-mean": np.mean(y),
            "not-sorted": y[n // 2],
            "gave-loss": distances.mean(),
        },
    }


def outlier_share(errors):
    squares, sizes = sorted(e * e for e in errors), sorted(map(abs, errors))
    return {
        "growth": squares[-1] / squares[0],
        "squared_share": 100 - 100 * sum(squares[:-1]) / sum(squares),
        "absolute_share": 100 - 100 * sum(sizes[:-1]) / sum(sizes),
    }


def outlier_share_mistakes(errors):
    sizes = np.sort(np.abs(errors))
    least, worst, others = sizes[0], sizes[-1], sizes[:-1]
    return {
        "growth": {"linear": worst / least, "one-squared": worst**2 / least},
        "squared_share": {
            "not-squared": 100 * worst / sizes.sum(),
            "total-squared": 100 * worst**2 / sizes.sum() ** 2,
            "left-out": 100 * worst**2 / (others @ others),
        },
        "absolute_share": {
            "squared": 100 * worst**2 / (sizes @ sizes),
            "signs-kept": 100 * worst / abs(sum(errors)),
            "left-out": 100 * worst / others.sum(),
        },
    }


def mse_mae_slope(y, y_hat, example):
    def slope_of(total):
        nudge = np.eye(len(y))[example - 1]
        return slope(lambda h: total(y, y_hat + h * nudge) / len(y), 0)

    return {"mse_slope": slope_of(distance.sqeuclidean), "mae_slope": slope_of(distance.cityblock)}


def mse_mae_slope_mistakes(y, y_hat, example):
    excess, n = y_hat[example - 1] - y[example - 1], len(y)
    return {
        "mse_slope": {"wrong-sign": -2 * excess / n, "no-mean": 2 * excess, "two-lost": excess / n},
        "mae_slope": {
            "wrong-sign": -np.sign(excess) / n,
            "no-mean": np.sign(excess),
            "size-kept": excess / n,
        },
    }


def huber(residuals, delta):
    return {"huber": special.huber(delta, residuals).mean()}


def huber_mistakes(residuals, delta):
    size = np.abs(residuals)
    quadratic, linear = size**2 / 2, delta * (size - delta / 2)

    def mean(within, beyond):
        return np.where(size <= delta, within, beyond).mean()

    return {
        "huber": {
            "all-quadratic": quadratic.mean(),
            "no-offset": mean(quadratic, delta * size),
            "no-leading-delta": mean(quadratic, size - delta / 2),
            "no-half": mean(size**2, linear),
            "summed": len(size) * mean(quadratic, linear),
        }
    }


def huber_slope(residuals, delta, x):
    e, x = np.array(residuals), np.array(x)
    return {
        "slopes": slope(lambda e: special.huber(delta, e), e),
        "gradient": slope(lambda w: special.huber(delta, e - w * x).mean(), 0),
    }


def huber_slope_mistakes(residuals, delta, x):
    e, n = np.array(residuals), len(x)
    capped = e.clip(-delta, delta)
    return {
        "slopes": {
            "not-capped": e,
            "signs-lost": abs(capped),
            "unit-tails": np.where(abs(e) <= delta, e, np.sign(e)),
            "by-prediction": -capped,
        },
        "gradient": {"wrong-sign": capped @ x / n, "not-capped": -e @ x / n, "summed": -capped @ x},
    }


def weight_penalties(w, strength):
    def penalties(w):
        return strength * np.array([linalg.norm(w) ** 2, linalg.norm(w, 1)])

    nudge = np.array([weight == max(w, key=abs) for weight in w])
    l2, l1 = penalties(w)
    return {"l2": l2, "l1": l1, "slopes": slope(lambda h: penalties(w + h * nudge), 0)}


def weight_penalties_mistakes(w, strength):
    squares, sizes, largest = np.dot(w, w), np.abs(w).sum(), max(w, key=abs)
    return {
        "l2": {
            "not-squared": strength * squares**0.5,
            "gave-l1": strength * sizes,
            "halved": strength * squares / 2,
        },
        "l1": {"signs-kept": strength * sum(w), "no-lambda": sizes},
        "slopes": {
            "two-lost": np.multiply(strength, [largest, np.sign(largest)]),
            "size-kept": np.multiply(strength, [2 * largest, largest]),
            "sign-lost": np.multiply(strength, [2 * largest, 1]),
        },
    }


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


def normal_equation_mistakes(x, y, ridge):
    gram, moments = np.transpose(x) @ x, np.transpose(x) @ y
    penalised = gram + ridge * np.eye(2)

    def solve(matrix):
        return np.linalg.pinv(matrix) @ moments

    return {
        "gram": {"penalty-included": penalised[np.triu_indices(2)]},
        "w": {
            "fitted-separately": moments / penalised.diagonal(),
            "no-determinant": solve(penalised) * np.linalg.det(penalised),
            "not-negated": solve(penalised * [[1, -1], [-1, 1]]),
            "penalty-ignored": solve(gram),
            "penalty-everywhere": solve(gram + ridge),
        },
    }


def ridge_strength(x, y, target):
    def weight(ridge):
        return ridge_fit([[value] for value in x], y, ridge)[0]

    return {
        "unpenalised": weight(0),
        "ridge": optimize.brentq(lambda ridge: weight(ridge) - target, 0, 1000),
    }


def ridge_strength_mistakes(x, y, target):
    xx, xy, yy = np.dot(x, x), np.dot(x, y), np.dot(y, y)
    return {
        "unpenalised": {"inverted": xx / xy, "swapped": xy / yy},
        "ridge": {
            "whole-denominator": xy / target,
            "mean-loss": xy / len(x) / target - xx / len(x),
            "halved": (xy / target - xx) / 2,
        },
    }


def normal_equation_cost(n, d, bytes_per_number):
    # A broadcast view reports the full matrix's size without allocating it.
    gram = np.broadcast_to(np.zeros(1, f"f{bytes_per_number}"), (d, d))
    return {"operations": gram.size * len(gram) / 1e12, "gigabytes": gram.nbytes / 1e9}


def normal_equation_cost_mistakes(n, d, bytes_per_number):
    n, d = float(n), float(d)  # n³ overflows NumPy's integers
    return {
        "operations": {
            "squared": d**2 / 1e12,
            "by-examples": n**3 / 1e12,
            "forming": n * d**2 / 1e12,
            "not-in-trillions": d**3,
        },
        "gigabytes": {
            "no-bytes": d**2 / 1e9,
            "stored-x": n * d * bytes_per_number / 1e9,
            "by-examples": n**2 * bytes_per_number / 1e9,
            "gibibytes": d**2 * bytes_per_number / 2**30,
        },
    }
