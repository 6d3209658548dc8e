import numpy as np

from tests.derivations.second_route.numerics import Outcomes, argmin, derivative, skewed

MISTAKES = {
    "correlated-average-variance": [
        ("flipped sign", 1, "rho*v + (1 + rho)*v/n"),
        ("dropped factor", 1, "rho*v + v/n"),
    ],
    "adaboost-alpha": [
        ("flipped sign", 1, "(1 - epsilon)*exp(alpha) + epsilon*exp(-alpha)"),
        ("flipped sign", 2, "(1 - epsilon)*exp(-alpha) - epsilon*exp(alpha)"),
        ("dropped factor", 3, "alpha = ln((1 - epsilon)/epsilon)"),
    ],
    "newton-leaf-value": [
        ("dropped factor", 1, "G + H + lambda"),
        ("flipped sign", 2, "w = G/(H + lambda)"),
        ("dropped factor", 3, "-G^2/(H + lambda)"),
    ],
}


def correlated_average_variance(rng):
    n, rho, v = 4, rng.uniform(0.1, 0.9), rng.uniform(0.5, 2)
    outcomes = Outcomes(skewed(rng, 1, rho * v), *[skewed(rng, 0.5, (1 - rho) * v)] * n)
    s, u, var = outcomes.values[0], outcomes.values[1:], outcomes.var
    variance = var((s + u).mean(axis=0))
    return {
        "Var(s + (sum_i u_i)/n)": (var(s + u.sum(axis=0) / n), variance),
        "Var(s) + (sum_i Var(u_i))/n^2": (var(s) + sum(map(var, u)) / n**2, variance),
        "rho*v + (1 - rho)*v/n": (rho * v + (1 - rho) * v / n, variance),
    }


def adaboost_alpha(rng):
    w, m, alpha = rng.dirichlet([3] * 5), np.array([1, -1, 1, 1, -1]), rng.normal()

    def loss(alpha):
        return w @ np.exp(-alpha * m)

    epsilon, best = w[m < 0].sum(), argmin(loss, -5, 5)
    right, wrong = (1 - epsilon) * np.exp(-alpha), epsilon * np.exp(alpha)
    return {
        "(1 - epsilon)*exp(-alpha) + epsilon*exp(alpha)": (right + wrong, loss(alpha)),
        "-(1 - epsilon)*exp(-alpha) + epsilon*exp(alpha)": (
            -right + wrong,
            derivative(loss, alpha),
        ),
        "exp(2*alpha) = (1 - epsilon)/epsilon": (np.exp(2 * best), (1 - epsilon) / epsilon),
        "alpha = ln((1 - epsilon)/epsilon)/2": (best, np.log((1 - epsilon) / epsilon) / 2),
    }


def newton_leaf_value(rng):
    g, h = rng.normal(size=5), rng.uniform(0.1, 1, size=5)
    w, lam = rng.normal(), rng.uniform(0.5, 2)

    def loss(w):
        return np.sum(g * w + h * w**2 / 2) + lam * w**2 / 2

    best, total, curvature = argmin(loss), g.sum(), h.sum() + lam
    return {
        "L = G*w + (H + lambda)*w^2/2": (total * w + curvature * w**2 / 2, loss(w)),
        "G + (H + lambda)*w": (total + curvature * w, derivative(loss, w)),
        "w = -G/(H + lambda)": (best, -total / curvature),
        "-G^2/(H + lambda) + G^2/(2*(H + lambda))": (
            -(total**2) / curvature + total**2 / (2 * curvature),
            loss(best),
        ),
        "-G^2/(2*(H + lambda))": (-(total**2) / (2 * curvature), loss(best)),
    }
