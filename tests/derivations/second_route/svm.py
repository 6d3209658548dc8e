import numpy as np

from tests.derivations.second_route.numerics import derivative

MISTAKES = {
    "dual-from-lagrangian": [
        ("flipped sign", 1, "w + sum_i alpha_i y_i x_i"),
        ("dropped factor", 1, "w - sum_i alpha_i x_i"),
        ("missing transpose", 1, "w - X (alpha ⊙ y)"),
        ("flipped sign", 2, "sum_i alpha_i y_i"),
        ("flipped sign", 3, "(sum_i alpha_i) + ‖w‖^2/2"),
        ("dropped factor", 3, "(sum_i alpha_i) - sum_{i,j} alpha_i alpha_j y_i y_j x_i^T x_j"),
        ("swapped product", 3, "(sum_i alpha_i) - 1/2*(alpha ⊙ y)^T X^T X (alpha ⊙ y)"),
    ],
}


def dual_from_lagrangian(rng):
    x, y = rng.normal(size=(7, 5)), np.array([1, 1, 1, -1, -1, -1, -1])

    def lagrangian(w, b, alpha):
        return np.linalg.norm(w) ** 2 / 2 - np.sum(alpha * (y * (x @ w + b) - 1))

    def gradient(w, b, alpha):
        return derivative(lambda w: lagrangian(w, b, alpha), w)

    w, b, alpha = rng.normal(size=5), rng.normal(), rng.uniform(size=7)
    slopes = {
        "w - sum_i alpha_i y_i x_i": (w - (alpha * y) @ x, gradient(w, b, alpha)),
        "-sum_i alpha_i y_i": (-alpha @ y, derivative(lambda b: lagrangian(w, b, alpha), b)),
    }

    # The multipliers of each class now sum to 1, and gradient descent finds the best w.
    alpha = np.concatenate([rng.dirichlet(np.ones(3)), rng.dirichlet(np.ones(4))])
    for _ in range(40):
        w = w - gradient(w, b, alpha) / 2
    least = lagrangian(w, b, alpha)
    return {
        **slopes,
        "‖w‖^2/2 - w^T (sum_i alpha_i y_i x_i) - b (sum_i alpha_i y_i) + sum_i alpha_i": (
            w @ w / 2 - w @ ((alpha * y) @ x) - b * (alpha @ y) + alpha.sum(),
            least,
        ),
        "(sum_i alpha_i) - ‖w‖^2/2": (alpha.sum() - w @ w / 2, least),
        "(sum_i alpha_i) - 1/2*sum_{i,j} alpha_i alpha_j y_i y_j x_i^T x_j": (
            alpha.sum() - np.einsum("i,j,i,j,ik,jk", alpha, alpha, y, y, x, x) / 2,
            least,
        ),
    }
