import numpy as np

from tests.derivations.second_route.numerics import argmin, derivative

MISTAKES = {
    "als-one-factor": [
        ("flipped sign", 1, "2 lambda p + 2 sum_i q_i (r_i - p q_i)"),
        ("dropped factor", 1, "2 lambda p - 2 sum_i (r_i - p q_i)"),
        ("dropped factor", 2, "p = (sum_i r_i)/(lambda + sum_i q_i^2)"),
    ],
    "running-mean-update": [
        ("dropped factor", 1, "(Q + r)/(n + 1)"),
        ("flipped sign", 2, "Q - (r - Q)/(n + 1)"),
    ],
}


def als_one_factor(rng):
    r, q = rng.normal(size=(2, 5))
    p, penalty = rng.normal(), rng.uniform(0.5, 2)

    def loss(p):
        return np.sum((r - p * q) ** 2) + penalty * p**2

    best = argmin(loss)
    return {
        "2 lambda p - 2 sum_i q_i (r_i - p q_i)": (
            2 * penalty * p - 2 * q @ (r - p * q),
            derivative(loss, p),
        ),
        "p (lambda + sum_i q_i^2) = sum_i r_i q_i": (best * (penalty + q @ q), r @ q),
        "p = (sum_i r_i q_i)/(lambda + sum_i q_i^2)": (best, r @ q / (penalty + q @ q)),
    }


def running_mean_update(rng):
    n = 6
    rewards = rng.normal(size=n + 1)
    old, r, new = rewards[:n].mean(), rewards[n], rewards.mean()
    return {
        "(n Q + r)/(n + 1)": ((n * old + r) / (n + 1), new),
        "((n + 1) Q + r - Q)/(n + 1)": (((n + 1) * old + r - old) / (n + 1), new),
        "Q + (r - Q)/(n + 1)": (old + (r - old) / (n + 1), new),
    }
