from statistics import NormalDist

import numpy as np

from tests.derivations.second_route.numerics import Outcomes, argmax, argmin, derivative, skewed

MISTAKES = {
    "gaussian-mle": [
        ("flipped sign", 1, "-n/2*ln(2 pi sigma^2) + (sum_i (x_i - mu)^2)/(2 sigma^2)"),
        ("dropped factor", 1, "-1/2*ln(2 pi sigma^2) - (sum_i (x_i - mu)^2)/(2 sigma^2)"),
        ("flipped sign", 2, "(sum_i (mu - x_i))/sigma^2"),
        ("dropped factor", 2, "sum_i (x_i - mu)"),
        ("dropped factor", 3, "mu = sum_i x_i"),
    ],
    "gaussian-mle-variance": [
        ("flipped sign", 1, "v = (sum_i (x_i + mu)^2)/n"),
        ("dropped factor", 1, "v = sum_i (x_i - mu)^2"),
    ],
    "exponential-mle": [
        ("flipped sign", 1, "n/lambda + sum_i x_i"),
        ("dropped factor", 1, "1/lambda - sum_i x_i"),
        ("dropped factor", 2, "lambda = 1/(sum_i x_i)"),
    ],
    "bessel-correction": [
        ("flipped sign", 1, "(n + 1) v"),
        ("dropped factor", 1, "E[sum_i x_i^2] - E[x_bar^2]"),
    ],
    "squared-error-decomposition": [
        ("flipped sign", 1, "(f - m)^2 - v + sigma^2"),
        ("dropped factor", 1, "(f - m)^2 + v + sigma"),
    ],
    "covariate-adjustment": [
        ("flipped sign", 1, "2*Cov(X, Y) + 2*theta*Var(X)"),
        ("dropped factor", 1, "-Cov(X, Y) + 2*theta*Var(X)"),
        ("flipped sign", 2, "theta = -Cov(X, Y)/Var(X)"),
        ("dropped factor", 2, "theta = Cov(X, Y)"),
    ],
    "estimator-error-splits": [
        ("flipped sign", 1, "v - (m - theta)^2"),
        ("dropped factor", 1, "v + (m - theta)"),
    ],
}


def gaussian_log_likelihood(x, mu, sigma):
    return np.log(np.prod([NormalDist(mu, sigma).pdf(value) for value in x]))


def gaussian_mle(rng):
    n = 7
    x, mu, sigma = rng.normal(size=n), rng.normal(), rng.uniform(1.5, 3)

    def log_likelihood(mu):
        return gaussian_log_likelihood(x, mu, sigma)

    best, squares = argmax(log_likelihood, -5, 5), (x - mu) ** 2
    return {
        "sum_i ln(exp(-(x_i - mu)^2/(2 sigma^2))/sqrt(2 pi sigma^2))": (
            np.sum(np.log(np.exp(-squares / (2 * sigma**2)) / np.sqrt(2 * np.pi * sigma**2))),
            log_likelihood(mu),
        ),
        "-n/2*ln(2 pi sigma^2) - (sum_i (x_i - mu)^2)/(2 sigma^2)": (
            -n / 2 * np.log(2 * np.pi * sigma**2) - squares.sum() / (2 * sigma**2),
            log_likelihood(mu),
        ),
        "(sum_i (x_i - mu))/sigma^2": (np.sum(x - mu) / sigma**2, derivative(log_likelihood, mu)),
        "(sum_i x_i) - n mu = 0": (x.sum() - n * best, 0),
        "mu = (sum_i x_i)/n": (best, x.sum() / n),
    }


def gaussian_mle_variance(rng):
    n = 7
    x, mu = rng.normal(size=n), rng.normal()
    v = argmax(lambda v: gaussian_log_likelihood(x, mu, np.sqrt(v)), 0.1, 50)
    return {
        "n v = sum_i (x_i - mu)^2": (n * v, np.sum((x - mu) ** 2)),
        "v = (sum_i (x_i - mu)^2)/n": (v, np.sum((x - mu) ** 2) / n),
    }


def exponential_mle(rng):
    n = 7
    x, rate = rng.exponential(size=n), rng.uniform(0.5, 2)

    def log_likelihood(rate):
        return np.sum(np.log(rate * np.exp(-rate * x)))

    best = argmax(log_likelihood, 0.01, 20)
    return {
        "l = n ln(lambda) - lambda sum_i x_i": (
            n * np.log(rate) - rate * x.sum(),
            log_likelihood(rate),
        ),
        "n/lambda - sum_i x_i": (n / rate - x.sum(), derivative(log_likelihood, rate)),
        "n/lambda = sum_i x_i": (n / best, x.sum()),
        "lambda = n/(sum_i x_i)": (best, n / x.sum()),
    }


def bessel_correction(rng):
    n, mu, v = 5, rng.normal(), rng.uniform(0.5, 2)
    outcomes = Outcomes(*[skewed(rng, mu, v)] * n)
    x, mean = outcomes.values, outcomes.mean
    x_bar = x.mean(axis=0)
    expected = mean(np.sum((x - x_bar) ** 2, axis=0))
    return {
        "E[sum_i x_i^2] - n E[x_bar^2]": (
            mean(np.sum(x**2, axis=0)) - n * mean(x_bar**2),
            expected,
        ),
        "n (v + mu^2) - n (v/n + mu^2)": (n * (v + mu**2) - n * (v / n + mu**2), expected),
        "(n - 1) v": ((n - 1) * v, expected),
    }


def squared_error_decomposition(rng):
    (f, m), (v, sigma) = rng.normal(size=2), rng.uniform(0.5, 2, size=2)
    outcomes = Outcomes(skewed(rng, m, v), skewed(rng, 0, sigma**2))
    (g, epsilon), mean = outcomes.values, outcomes.mean
    error = mean((f + epsilon - g) ** 2)
    return {
        "E[(f - g)^2] + 2 E[epsilon] E[f - g] + E[epsilon^2]": (
            mean((f - g) ** 2) + 2 * mean(epsilon) * mean(f - g) + mean(epsilon**2),
            error,
        ),
        "E[((f - m) + (m - g))^2] + sigma^2": (mean(((f - m) + (m - g)) ** 2) + sigma**2, error),
        "(f - m)^2 + v + sigma^2": ((f - m) ** 2 + v + sigma**2, error),
    }


def covariate_adjustment(rng):
    outcomes = Outcomes(skewed(rng, 1, 2), skewed(rng, 0.5, 3))
    (x, noise), var = outcomes.values, outcomes.var
    y, theta = x**2 + noise, rng.normal()

    def loss(theta):
        return var(y - theta * x)

    best, cov = argmin(loss), outcomes.cov(x, y)
    return {
        "L = Var(Y) - 2*theta*Cov(X, Y) + theta^2*Var(X)": (
            var(y) - 2 * theta * cov + theta**2 * var(x),
            loss(theta),
        ),
        "-2*Cov(X, Y) + 2*theta*Var(X)": (-2 * cov + 2 * theta * var(x), derivative(loss, theta)),
        "theta*Var(X) = Cov(X, Y)": (best * var(x), cov),
        "theta = Cov(X, Y)/Var(X)": (best, cov / var(x)),
    }


def estimator_error_splits(rng):
    (theta, m), v = rng.normal(size=2), rng.uniform(0.5, 2)
    outcomes = Outcomes(skewed(rng, m, v))
    (g,), mean = outcomes.values, outcomes.mean
    error = mean((g - theta) ** 2)
    return {
        "E[((g - m) + (m - theta))^2]": (mean(((g - m) + (m - theta)) ** 2), error),
        "E[(g - m)^2] + 2 (m - theta) E[g - m] + (m - theta)^2": (
            mean((g - m) ** 2) + 2 * (m - theta) * mean(g - m) + (m - theta) ** 2,
            error,
        ),
        "v + (m - theta)^2": (v + (m - theta) ** 2, error),
    }
