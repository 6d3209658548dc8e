from bisect import bisect_left
from fractions import Fraction
from math import ceil, floor

import numpy as np
from scipy import stats
from scipy.spatial import distance
from sklearn import metrics

from tests.generators.printed_working import first_wrong_line


def rmse(y, y_hat):
    return {
        "rmse": distance.euclidean(y, y_hat) / len(y) ** 0.5,
        "mae": distance.cityblock(y, y_hat) / len(y),
    }


def rmse_mistakes(y, y_hat):
    e, n = np.subtract(y, y_hat), len(y)
    return {
        "rmse": {
            "no-root": e @ e / n,
            "n-outside-root": np.sqrt(e @ e) / n,
            "no-mean": np.sqrt(e @ e),
            "n-minus-one": np.sqrt(e @ e / (n - 1)),
            "gave-mae": abs(e).mean(),
        },
        "mae": {
            "signs-kept": e.mean(),
            "signs-kept-reversed": -e.mean(),
            "summed": abs(e).sum(),
            "gave-rmse": np.sqrt(e @ e / n),
        },
    }


def r_squared(y, y_hat):
    ss_res, ss_tot = distance.sqeuclidean(y, y_hat), len(y) * np.var(y)
    return {"ss_res": ss_res, "ss_tot": ss_tot, "r2": 1 - ss_res / ss_tot}


def r_squared_mistakes(y, y_hat):
    e, n = np.subtract(y, y_hat), len(y)
    ss_res, ss_tot = e @ e, n * np.var(y)
    return {
        "ss_res": {"averaged": ss_res / n, "not-squared": abs(e).sum()},
        "ss_tot": {
            "not-centred": np.dot(y, y),
            "variance": np.var(y),
            "spread-of-predictions": np.square(y_hat - np.mean(y)).sum(),
        },
        "r2": {
            "not-subtracted": ss_res / ss_tot,
            "mse-over-total": 1 - ss_res / n / ss_tot,
            "not-centred": 1 - ss_res / np.dot(y, y),
            "squared-correlation": np.corrcoef(y, y_hat)[0, 1] ** 2,
        },
    }


def r_squared_faulty_step(**givens):
    ss_res, ss_tot, r2 = r_squared(givens["y"], givens["y_hat"]).values()
    right = [np.mean(givens["y"]), ss_res, ss_tot, 1 - r2, r2]
    return {"line": first_wrong_line("r-squared-faulty-step", givens, right), "value": r2}


def r_squared_faulty_step_mistakes(y, y_hat, slip):
    y, y_hat = np.array(y), np.array(y_hat)
    ss_res, ss_tot = np.square(y - y_hat).sum(), np.square(y - y.mean()).sum()
    wrong, subtracted = {
        "mean-of-predictions": (1, ss_res / np.square(y - y_hat.mean()).sum()),
        "residuals-averaged": (2, ss_res / len(y) / ss_tot),
        "residuals-unsquared": (2, abs(y - y_hat).sum() / ss_tot),
        "spread-of-predictions": (3, ss_res / np.square(y_hat - y.mean()).sum()),
        "ratio-inverted": (4, ss_tot / ss_res),
        "ratio-squared": (5, (ss_res / ss_tot) ** 2),
    }[slip]
    return {
        "line": {f"{'sound' if n < wrong else 'later'}-line-{n}": str(n) for n in range(1, 6)},
        "value": {"slip-kept": 1 - subtracted, "not-subtracted": ss_res / ss_tot},
    }


def adjusted_r_squared(r2, n, d, larger_r2, larger_d):
    def from_unbiased_variances(r2, d):
        residuals = np.resize([1.0, -1.0], n)
        residuals -= residuals.mean()
        targets = residuals / np.sqrt(1 - r2)
        return 1 - np.var(residuals, ddof=d + 1) / np.var(targets, ddof=1)

    smaller, larger = from_unbiased_variances(r2, d), from_unbiased_variances(larger_r2, larger_d)
    return {"adjusted_r2": smaller, "larger_adjusted_r2": larger, "worthwhile": larger > smaller}


def adjusted_r_squared_mistakes(r2, n, d, larger_r2, larger_d):
    def slips(r2, d):
        return {
            "intercept-forgotten": 1 - (1 - r2) * (n - 1) / (n - d),
            "ratio-inverted": 1 - (1 - r2) * (n - d - 1) / (n - 1),
            "scaled-r2": r2 * (n - 1) / (n - d - 1),
        }

    return {"adjusted_r2": slips(r2, d), "larger_adjusted_r2": slips(larger_r2, larger_d)}


def mape(y, y_hat):
    return {"mape": 100 * metrics.mean_absolute_percentage_error(y, y_hat)}


def mape_mistakes(y, y_hat):
    e = np.subtract(y, y_hat)
    return {
        "mape": {
            "divided-by-prediction": 100 * abs(e / y_hat).mean(),
            "ratio-of-totals": 100 * abs(e).sum() / sum(y),
            "fraction": abs(e / y).mean(),
            "summed": 100 * abs(e / y).sum(),
            "signs-kept": 100 * (e / y).mean(),
            "signs-kept-reversed": -100 * (e / y).mean(),
        }
    }


def rmsle(y, y_hat):
    return {"rmsle": rmse(np.log(np.add(y, 1)), np.log(np.add(y_hat, 1)))["rmse"]}


def rmsle_mistakes(y, y_hat):
    def rms(values):
        return np.sqrt(np.square(values).mean())

    ratios = np.add(y, 1) / np.add(y_hat, 1)
    return {
        "rmsle": {
            "no-root": rms(np.log(ratios)) ** 2,
            "no-plus-one": rms(np.log(y) - np.log(y_hat)),
            "log10": rms(np.log10(ratios)),
            "no-mean": np.linalg.norm(np.log(ratios)),
            "log-of-rmse": np.log(1 + rms(np.subtract(y, y_hat))),
        }
    }


def _outcomes(p, n):
    return np.arange(n) < round(p * n)


def accuracy_standard_error(p, n):
    se = stats.binom.std(n, p) / n
    return {"se": se, "half_width": 1.96 * se}


def accuracy_standard_error_mistakes(p, n):
    se = np.sqrt(p * (1 - p) / n)
    return {
        "se": {
            "no-root": se**2,
            "n-outside-root": np.sqrt(p * (1 - p)) / n,
            "gave-half-width": 1.96 * se,
            "no-complement": np.sqrt(p / n),
        },
        "half_width": {"full-width": 2 * 1.96 * se, "one-se": se, "two-se": 2 * se},
    }


def compare_accuracies(p_a, p_b, n):
    a, b = _outcomes(p_a, n), _outcomes(p_b, n)
    z = stats.ttest_ind_from_stats(a.mean(), a.std(), n, b.mean(), b.std(), n, equal_var=False)[0]
    return {"se_difference": (p_a - p_b) / z, "z": z, "significant": 2 * stats.norm.sf(z) < 0.05}


def compare_accuracies_mistakes(p_a, p_b, n):
    a, b = (np.sqrt(p * (1 - p) / n) for p in (p_a, p_b))
    mean = (p_a + p_b) / 2
    errors = {
        "one-accuracy": np.sqrt(mean * (1 - mean) / n),
        "errors-added": a + b,
        "no-root": a**2 + b**2,
    }
    scores = {slip: (p_a - p_b) / error for slip, error in errors.items()}
    return {"se_difference": errors, "z": {**scores, "reversed": (p_b - p_a) / np.hypot(a, b)}}


def examples_needed(p, half_width, tighter):
    variance = Fraction(str(p)) * (1 - Fraction(str(p)))

    def fewest(width, scale=1):
        allowed = (Fraction(str(width)) / Fraction("1.96")) ** 2 / scale
        return bisect_left(range(10**16), True, lo=1, key=lambda n: variance <= allowed * n)

    # At a huge scale, rounding up no longer disturbs the ratio.
    return {"n": fewest(half_width), "growth": fewest(tighter, 10**8) / fewest(half_width, 10**8)}


def examples_needed_mistakes(p, half_width, tighter):
    ratio = half_width / tighter
    p, width, z = (Fraction(str(number)) for number in (p, half_width, 1.96))
    variance = p * (1 - p)
    return {
        "n": {
            "rounded-down": floor(variance * (z / width) ** 2),
            "no-z": ceil(variance / width**2),
            "z-unsquared": ceil(variance * z / width**2),
            "full-width": ceil(variance * (z / (width / 2)) ** 2),
            "no-complement": ceil(p * (z / width) ** 2),
            "worst-case": ceil((z / width) ** 2 / 4),
        },
        "growth": {"linear": ratio, "rooted": ratio**0.5, "inverted": ratio**-2},
    }
