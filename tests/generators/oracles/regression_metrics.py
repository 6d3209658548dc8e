from bisect import bisect_left
from fractions import Fraction

import numpy as np
from scipy import stats
from sklearn import metrics

from tests.generators.printed_working import first_wrong_line


def rmse(y, y_hat):
    return {
        "rmse": metrics.root_mean_squared_error(y, y_hat),
        "mae": metrics.mean_absolute_error(y, y_hat),
    }


def r_squared(y, y_hat):
    return {
        "ss_res": len(y) * metrics.mean_squared_error(y, y_hat),
        "ss_tot": len(y) * np.var(y),
        "r2": metrics.r2_score(y, y_hat),
    }


def r_squared_faulty_step(**givens):
    ss_res, ss_tot, r2 = r_squared(givens["y"], givens["y_hat"]).values()
    right = [np.mean(givens["y"]), ss_res, ss_tot, 1 - r2, r2]
    return {"line": first_wrong_line("r-squared-faulty-step", givens, right), "value": r2}


def adjusted_r_squared(r2, n, d, larger_r2, larger_d):
    def from_unbiased_variances(r2, d):
        residuals = np.resize([1.0, -1.0], n)
        residuals -= residuals.mean()
        targets = residuals / np.sqrt(1 - r2)
        return 1 - np.var(residuals, ddof=d + 1) / np.var(targets, ddof=1)

    smaller, larger = from_unbiased_variances(r2, d), from_unbiased_variances(larger_r2, larger_d)
    return {"adjusted_r2": smaller, "larger_adjusted_r2": larger, "worthwhile": larger > smaller}


def mape(y, y_hat):
    return {"mape": 100 * metrics.mean_absolute_percentage_error(y, y_hat)}


def rmsle(y, y_hat):
    return {"rmsle": metrics.root_mean_squared_log_error(y, y_hat)}


def _outcomes(p, n):
    return np.arange(n) < round(p * n)


def accuracy_standard_error(p, n):
    se = stats.binom.std(n, p) / n
    return {"se": se, "half_width": 1.96 * se}


def compare_accuracies(p_a, p_b, n):
    a, b = _outcomes(p_a, n), _outcomes(p_b, n)
    z = stats.ttest_ind_from_stats(a.mean(), a.std(), n, b.mean(), b.std(), n, equal_var=False)[0]
    return {"se_difference": (p_a - p_b) / z, "z": z, "significant": 2 * stats.norm.sf(z) < 0.05}


def examples_needed(p, half_width, tighter):
    p = Fraction(str(p))

    def fewest(width, scale=1):
        allowed = (Fraction(str(width)) / Fraction("1.96")) ** 2 / scale
        return bisect_left(range(10**16), True, lo=1, key=lambda n: p * (1 - p) / n <= allowed)

    # At a huge scale, rounding up no longer disturbs the ratio.
    return {"n": fewest(half_width), "growth": fewest(tighter, 10**8) / fewest(half_width, 10**8)}
