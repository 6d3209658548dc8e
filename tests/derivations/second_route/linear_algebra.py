import numpy as np

from tests.derivations.second_route.numerics import argmin, derivative

MISTAKES = {
    "projection-is-closest": [
        ("flipped sign", 1, "2 a^T b + 2 t b^T b"),
        ("dropped factor", 1, "-2 a^T b + t b^T b"),
        ("misplaced transpose", 1, "-2 a b^T + 2 t b^T b"),
        ("flipped sign", 2, "t = -(a^T b)/(b^T b)"),
        ("dropped factor", 2, "t = a^T b"),
    ],
    "quadratic-form-gradient": [
        ("flipped sign", 1, "A x - A^T x"),
        ("dropped factor", 1, "A + A^T"),
        ("missing transpose", 1, "A x + A x"),
        ("swapped product", 1, "x (A + A^T)"),
    ],
    "least-squares-gradient": [
        ("flipped sign", 1, "2 X^T X w + 2 X^T y"),
        ("dropped factor", 1, "X^T X w - X^T y"),
        ("missing transpose", 1, "2 X^T X w - 2 X y"),
        ("swapped product", 1, "2 X X^T w - 2 X^T y"),
    ],
    "newton-step-on-quadratic": [
        ("flipped sign", 1, "A w - b"),
        ("dropped factor", 1, "A w/2 + b"),
        ("swapped product", 1, "w A + b"),
        ("flipped sign", 2, "A^-1 b"),
        ("dropped factor", 2, "-b"),
    ],
}


def projection_is_closest(rng):
    a, b = rng.normal(size=(2, 5))
    t = rng.normal()

    def loss(t):
        return np.linalg.norm(a - t * b) ** 2

    slope, best = derivative(loss, t), argmin(loss)
    return {
        "d/dt (a^T a - 2 t a^T b + t^2 b^T b)": (
            derivative(lambda t: a @ a - 2 * t * a @ b + t**2 * b @ b, t),
            slope,
        ),
        "-2 a^T b + 2 t b^T b": (-2 * a @ b + 2 * t * b @ b, slope),
        "t b^T b = a^T b": (best * b @ b, a @ b),
        "t = (a^T b)/(b^T b)": (best, (a @ b) / (b @ b)),
    }


def quadratic_form_gradient(rng):
    a, x = rng.normal(size=(5, 5)), rng.normal(size=5)
    gradient = derivative(lambda x: x @ a @ x, x)
    return {
        "df/dx_k = sum_j A_kj x_j + sum_i A_ik x_i": (
            np.einsum("kj,j->k", a, x) + np.einsum("ik,i->k", a, x),
            gradient,
        ),
        "A x + A^T x": (a @ x + a.T @ x, gradient),
    }


def least_squares_gradient(rng):
    x, w, y = rng.normal(size=(7, 5)), rng.normal(size=5), rng.normal(size=7)

    def loss(w):
        return np.linalg.norm(x @ w - y) ** 2

    return {
        "L = w^T X^T X w - 2 y^T X w + y^T y": (w @ x.T @ x @ w - 2 * y @ x @ w + y @ y, loss(w)),
        "2 X^T X w - 2 X^T y": (2 * x.T @ x @ w - 2 * x.T @ y, derivative(loss, w)),
    }


def newton_step_on_quadratic(rng):
    root, (w, b) = rng.normal(size=(5, 5)), rng.normal(size=(2, 5))
    a = root.T @ root + np.eye(5)
    gradient = derivative(lambda w: w @ a @ w / 2 + b @ w + 3, w)
    landing = w - np.linalg.solve(a, gradient)
    return {
        "A w + b": (a @ w + b, gradient),
        "w - w - A^-1 b": (w - w - np.linalg.inv(a) @ b, landing),
        "-A^-1 b": (-np.linalg.inv(a) @ b, landing),
    }
