import math
from itertools import product, takewhile

import numpy as np
from scipy import optimize, special, stats


def sample_summary(x):
    return {"mean": stats.tmean(x), "median": np.quantile(x, 0.5), "variance": np.var(x, ddof=1)}


def sample_summary_mistakes(x):
    return {
        "median": {"not-sorted": np.interp((len(x) - 1) / 2, range(len(x)), x)},
        "variance": {"divided-by-n": np.var(x), "standard-deviation": np.std(x, ddof=1)},
    }


def covariance_correlation(x, y):
    return {"covariance": np.cov(x, y)[0, 1], "r": np.corrcoef(x, y)[0, 1]}


def covariance_correlation_mistakes(x, y):
    n, covariance = len(x), np.cov(x, y)[0, 1]
    squares = n * np.var(x) * n * np.var(y)
    return {
        "covariance": {
            "divided-by-n": np.cov(x, y, ddof=0)[0, 1],
            "not-centred": np.dot(x, y) / (n - 1),
        },
        "r": {
            "no-root": covariance * (n - 1) / squares,
            "mixed-divisors": covariance / math.sqrt(squares),
        },
    }


def _spread_of_error(s, n, kind):
    """The error is a weighted sum of independent values, which may include the new one."""
    weights = [1 / n] * n + ([-1] if kind == "prediction" else [])
    return s * np.linalg.norm(weights)


def mean_interval(mean, s, n, t, kind="confidence"):
    level = 2 * special.stdtr(n - 1, t) - 1
    low, high = stats.t.interval(level, n - 1, mean, _spread_of_error(s, n, kind))
    return {"margin": (high - low) / 2, "interval": [low, high]}


def mean_interval_mistakes(mean, s, n, t, kind="confidence"):
    return {
        "margin": {
            "no-root": t * s / n,
            "spread-of-values": t * s,
            "interval-for-mean": t * _spread_of_error(s, n, "confidence"),
            "mean-taken-as-known": t * s,
        }
    }


def _welch(means, deviations, sizes):
    a, b = zip(means, deviations, sizes, strict=True)
    return stats.ttest_ind_from_stats(*a, *b, equal_var=False).statistic


def two_sample_t(means, deviations, sizes, critical):
    t = _welch(means, deviations, sizes)
    return {"se": 1 / _welch([1, 0], deviations, sizes), "t": t, "significant": abs(t) > critical}


def two_sample_t_mistakes(means, deviations, sizes, critical):
    return {
        "se": {
            "errors-added": sum(s / math.sqrt(n) for s, n in zip(deviations, sizes, strict=True)),
            "not-squared": 1 / _welch([1, 0], np.sqrt(deviations), sizes),
        },
        "t": {"reversed": _welch(means[::-1], deviations, sizes)},
    }


def exact_coin_test(heads, flips, alpha=0.05, alternative="either"):
    side = {"either": "two-sided", "heads": "greater", "tails": "less"}[alternative]
    p_value = stats.binomtest(heads, flips, alternative=side).pvalue
    return {"p_value": p_value, "reject": p_value <= alpha}


def exact_coin_test_mistakes(heads, flips, alpha=0.05, alternative="either"):
    counts = np.array([sum(sequence) for sequence in product((0, 1), repeat=flips)])
    rarer = min(heads, flips - heads)
    beyond = counts < rarer
    if alternative == "either":
        beyond |= counts > flips - rarer
    return {
        "p_value": {
            "observed-only": np.mean(counts == heads),
            "observed-left-out": np.mean(beyond),
            "one-tail": np.mean(counts <= rarer),
            "both-tails": np.mean((counts <= rarer) | (counts >= flips - rarer)),
        }
    }


def _outcomes(conversions, users):
    """A 1 or a 0 for every user, in each arm."""
    return [np.arange(n) < k for k, n in zip(conversions, users, strict=True)]


def two_proportion_test(conversions, users):
    a, b = _outcomes(conversions, users)
    table = np.column_stack([conversions, np.subtract(users, conversions)])
    size = math.sqrt(stats.chi2_contingency(table, correction=False).statistic)  # z² is χ²
    everyone = np.concatenate([a, b])
    return {
        "pooled": everyone.mean(),
        "se": math.hypot(*(everyone.std() / math.sqrt(n) for n in users)),
        "z": math.copysign(size, b.mean() - a.mean()),
    }


def two_proportion_test_mistakes(conversions, users):
    a, b = _outcomes(conversions, users)
    spread, right = np.concatenate([a, b]).std(), two_proportion_test(conversions, users)
    return {
        "pooled": {"rates-averaged": np.mean([a.mean(), b.mean()])},
        "se": {
            "one-arm": spread / math.sqrt(len(a)),
            "users-summed": spread / math.sqrt(sum(users)),
        },
        "z": {"relative-lift": (b.mean() / a.mean() - 1) / right["se"], "reversed": -right["z"]},
    }


def _bernoulli_variance(p):
    return np.cov([0, 1], aweights=[1 - p, p], ddof=0).item()


def ab_sample_size(baseline, lift, relative, alpha=0.05, power=0.8):
    target = baseline + lift / 100 * (baseline if relative else 1)
    variance = _bernoulli_variance(baseline) + _bernoulli_variance(target)
    critical, z_power = np.round(special.ndtri([1 - alpha / 2, power]), 2)

    def power_to_spare(n):
        return special.ndtr(
            (target - baseline) / math.sqrt(variance / n) - critical
        ) - special.ndtr(z_power)

    users = math.ceil(optimize.brentq(power_to_spare, 1e-3, 1e12) - 1e-6)
    return {"target": target, "variance": variance, "users": users}


def ab_sample_size_mistakes(baseline, lift, relative, alpha=0.05, power=0.8):
    return {
        "target": {
            "read-as-absolute": baseline + lift / 100,
            "read-as-relative": baseline + baseline * lift / 100,
        },
        "variance": {"one-arm": _bernoulli_variance(baseline)},
        "users": {
            "power-ignored": ab_sample_size(baseline, lift, relative, alpha, 0.5)["users"],
            "both-arms": 2 * ab_sample_size(baseline, lift, relative, alpha, power)["users"],
        },
    }


def _expected_counts(counts, split):
    if split is None:
        return stats.contingency.expected_freq(counts).ravel()
    return np.multiply(split, np.sum(counts))


def chi_square_table(counts, split=None):
    expected = _expected_counts(counts, split)
    if split is None:
        result = stats.chi2_contingency(counts, correction=False)
        return {"expected": expected[0], "chi_square": result.statistic, "freedom": result.dof}
    statistic = stats.chisquare(counts[0], expected).statistic
    return {"expected": expected[0], "chi_square": statistic, "freedom": len(split) - 1}


def chi_square_table_mistakes(counts, split=None):
    observed, expected = np.ravel(counts), _expected_counts(counts, split)
    return {
        "chi_square": {
            "divided-by-observed": stats.chisquare(expected, observed).statistic,
            "shares": stats.chisquare(
                observed / observed.sum(), expected / expected.sum()
            ).statistic,
            "one-cell": (observed[0] - expected[0]) ** 2 / expected[0],
        },
        "freedom": {"all-cells": len(observed), "cells-minus-one": len(observed) - 1},
    }


def multiple_testing(p_values, alpha):
    return {
        "bonferroni": len([p for p in p_values if p * len(p_values) <= alpha]),
        "discoveries": np.count_nonzero(stats.false_discovery_control(p_values) <= alpha),
    }


def multiple_testing_mistakes(p_values, alpha):
    def passes(ranked):
        rank, p = ranked
        return p * len(p_values) / rank <= alpha

    return {
        "bonferroni": {"uncorrected": len([p for p in p_values if p <= alpha])},
        "discoveries": {
            "stopped-early": len(list(takewhile(passes, enumerate(sorted(p_values), 1)))),
            "not-sorted": max(
                (rank for rank, _ in filter(passes, enumerate(p_values, 1))), default=0
            ),
        },
    }


def mle_by_hand(x, family):
    if family == "exponential":
        return {"rate": 1 / stats.expon.fit(x, floc=0)[1]}
    if family == "normal":
        mean, deviation = stats.norm.fit(x)
        return {"mean": mean, "variance": deviation**2}
    upper = stats.uniform.fit(x, floc=0)[1]
    # The largest of n standard uniform values is Beta(n, 1).
    return {"upper": upper, "unbiased": upper / stats.beta.mean(len(x), 1)}


def mle_by_hand_mistakes(x, family):
    return {
        "rate": {"scale": stats.expon.fit(x, floc=0)[1], "one-over-sum": 1 / sum(x)},
        "variance": {"bessel": np.cov(x).item(), "standard-deviation": stats.norm.fit(x)[1]},
        "upper": {"twice-the-mean": 2 * sum(x) / len(x)},
        "unbiased": {"bessel": max(x) / (1 - 1 / len(x))},
    }


def beta_update(a, b, successes, trials):
    """Multiplies the prior by the likelihood, and finds the beta with the same moments."""
    nodes, weights = special.roots_sh_legendre(40)

    def density(rate):
        prior = rate ** (a - 1) * (1 - rate) ** (b - 1)
        return prior * rate**successes * (1 - rate) ** (trials - successes)

    mass = weights * density(nodes)
    mean = np.average(nodes, weights=mass)
    total = mean * (1 - mean) / np.average((nodes - mean) ** 2, weights=mass) - 1
    peak = optimize.minimize_scalar(
        lambda rate: -density(rate), bounds=(0, 1), options={"xatol": 1e-10}
    )
    return {"posterior": [mean * total, (1 - mean) * total], "mean": mean, "mode": peak.x}


def beta_update_mistakes(a, b, successes, trials):
    right = beta_update(a, b, successes, trials)
    return {
        "posterior": {"trials-added": [a + successes, b + trials]},
        "mean": {"mode": right["mode"], "prior-ignored": successes / trials},
        "mode": {"mean": right["mean"]},
    }


def _weighted_rates(successes, trials, weights):
    rates = np.divide(successes, trials)
    return [np.average(rates[i : i + 2], weights=weights[i : i + 2]) for i in (0, 2)]


def simpsons_reversal(successes, trials, mix):
    a, b = _weighted_rates(successes, trials, [mix, 1 - mix] * 2)
    return {
        "overall": _weighted_rates(successes, trials, trials),
        "adjusted": [a, b],
        "better": "A" if a > b else "B",
    }


def simpsons_reversal_mistakes(successes, trials, mix):
    plain = _weighted_rates(successes, trials, [1] * 4)
    a, b = _weighted_rates(successes, trials, trials)
    return {
        "overall": {"rates-averaged": plain},
        "adjusted": {
            "rates-averaged": plain,
            "weights-swapped": _weighted_rates(successes, trials, [1 - mix, mix] * 2),
        },
        "better": {"overall-winner": "A" if a > b else "B"},
    }
