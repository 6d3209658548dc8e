"""Most of these build a small data set with the given summaries, and fit a model to it."""

import numpy as np
from scipy.linalg import hadamard
from scipy.special import expit, logit
from scipy.stats import linregress
from sklearn.linear_model import ElasticNet

# Three uncorrelated columns, each with mean 0 and population variance 1.
FIRST, SECOND, THIRD = hadamard(4, dtype=float)[1:]


def correlated_with_first(r):
    return r * FIRST + np.sqrt(1 - r**2) * SECOND


def line_from_summaries(x_mean, y_mean, x_sd, y_sd, r):
    fit = linregress(x_mean + x_sd * FIRST, y_mean + y_sd * correlated_with_first(r))
    return {"slope": fit.slope, "intercept": fit.intercept, "r_squared": fit.rvalue**2}


def line_from_summaries_mistakes(x_mean, y_mean, x_sd, y_sd, r):
    return {
        "slope": {"inverted-ratio": r * x_sd / y_sd, "correlation-as-slope": r},
        "intercept": {"added": y_mean + x_mean * r * y_sd / x_sd},
        "r_squared": {"not-squared": abs(r)},
    }


def read_coefficients(b, x=None):
    if x is None:
        before, after = np.exp(np.polyval(b[::-1], [3, 4]))
        return {"effect": 100 * (after - before) / before}

    def predict(x, g):
        return np.dot(b, [1, x, g, x * g])

    return {"effect": predict(x + 1, 1) - predict(x, 1), "gap": predict(x, 1) - predict(x, 0)}


def read_coefficients_mistakes(b, x=None):
    if x is None:
        return {"effect": {"small-slope-rule": 100 * b[1], "factor": 100 * np.exp(b[1])}}
    return {
        "effect": {"no-interaction": b[1], "interaction-alone": b[3]},
        "gap": {"gap-at-zero": b[2]},
    }


def slope_standard_error(slope, rss, n, sxx):
    # The columns are orthonormal, and the first is constant.
    basis, _ = np.linalg.qr(np.vander(np.arange(n), 3, increasing=True))
    x = np.sqrt(sxx) * basis[:, 1]
    fit = linregress(x, slope * x + np.sqrt(rss) * basis[:, 2])
    return {"error": fit.stderr, "t": fit.slope / fit.stderr}


def slope_standard_error_mistakes(slope, rss, n, sxx):
    variance = rss / ((n - 2) * sxx)
    return {
        "error": {
            "divided-by-n": (rss / (n * sxx)) ** 0.5,
            "no-root": variance,
            "noise-alone": (rss / (n - 2)) ** 0.5,
        },
        "t": {"over-variance": slope / variance},
    }


def variance_inflation(r_squared, base_error):
    def coefficient_variance(x):
        design = np.column_stack([x, FIRST, np.ones(4)])
        return np.linalg.inv(design.T @ design)[0, 0]

    vif = coefficient_variance(correlated_with_first(r_squared**0.5)) / coefficient_variance(SECOND)
    return {"vif": vif, "error": np.sqrt(base_error**2 * vif)}


def variance_inflation_mistakes(r_squared, base_error):
    return {
        "vif": {"squared-again": 1 / (1 - r_squared**2), "tolerance": 1 - r_squared},
        "error": {"no-root": base_error / (1 - r_squared)},
    }


def omitted_variable_bias(a, b, covariance, x_variance, z_variance):
    x = np.sqrt(x_variance) * FIRST
    z = np.sqrt(z_variance) * correlated_with_first(covariance / np.sqrt(x_variance * z_variance))
    return {"slope": np.polyfit(x, a * x + b * z + THIRD, 1)[0]}


def omitted_variable_bias_mistakes(a, b, covariance, x_variance, z_variance):
    return {
        "slope": {
            "no-bias": a,
            "wrong-variance": a + b * covariance / z_variance,
            "bias-alone": b * covariance / x_variance,
        }
    }


def penalised_weight(z, lambda1, lambda2):
    strength = lambda1 + lambda2
    model = ElasticNet(alpha=strength, l1_ratio=lambda1 / strength, fit_intercept=False)
    return model.fit(FIRST[:, None], z * FIRST + SECOND).coef_[0]


def lasso_soft_threshold(z, lambda1, lambda2):
    # The ridge penalty is the squared error of one more example, whose target is zero.
    column = np.append(FIRST, np.sqrt(len(FIRST) * lambda2))
    (ridge,), *_ = np.linalg.lstsq(column[:, None], np.append(z * FIRST + SECOND, 0))
    return {
        "ridge": ridge,
        "lasso": penalised_weight(z, lambda1, 0),
        "elastic": penalised_weight(z, lambda1, lambda2),
    }


def lasso_soft_threshold_mistakes(z, lambda1, lambda2):
    moved = z - lambda1 if z > 0 else z + lambda1
    return {
        "ridge": {"doubled-penalty": z / (1 + 2 * lambda2)},
        "lasso": {"past-zero": moved, "not-shrunk": z, "away-from-zero": z - lambda1},
        "elastic": {"no-division": moved},
    }


def odds_ratio(w, delta, p):
    after = expit(logit(p) + w * delta)
    return {"ratio": after / (1 - after) / (p / (1 - p)), "probability": after}


def odds_ratio_mistakes(w, delta, p):
    return {
        "ratio": {"one-unit": np.exp(w), "log-odds": w * delta},
        "probability": {
            "scaled-probability": p * np.exp(w) ** delta,
            "added-to-probability": p + w * delta,
            "left-as-odds": np.exp(logit(p) + w * delta),
        },
    }


def autoregressive_forecast(c, phi, last, h):
    path = [last]
    for _ in range(500):
        path.append(c + phi * path[-1])
    return {"mean": path[-1], "forecast": path[h]}


def autoregressive_forecast_mistakes(c, phi, last, h):
    return {
        "mean": {"intercept": c, "flipped-sign": c / (1 + phi)},
        "forecast": {"one-step": c + phi * last, "intercept-once": c + last * phi**h},
    }
