import numpy as np

from tests.derivations.second_route.numerics import derivative

MISTAKES = {
    "pca-direction": [
        ("dropped factor", 1, "u^T X^T X u"),
        ("missing transpose", 1, "(u^T X X u)/n"),
        ("swapped product", 1, "(u^T X X^T u)/n"),
        ("flipped sign", 2, "2 S u + 2 lambda u"),
        ("dropped factor", 2, "S u - 2 lambda u"),
        ("flipped sign", 3, "-lambda"),
    ],
}


def pca_direction(rng):
    n = 7
    x, u, multiplier = rng.normal(size=(n, 5)), rng.normal(size=5), rng.normal()
    x -= x.mean(axis=0)
    s = np.cov(x, rowvar=False, bias=True)
    eigenvalues, eigenvectors = np.linalg.eigh(s)
    largest, top = eigenvalues[-1], eigenvectors[:, -1]
    return {
        "(sum_i u^T x_i x_i^T u)/n": (sum(u @ np.outer(it, it) @ u for it in x) / n, np.var(x @ u)),
        "(u^T X^T X u)/n": (u @ x.T @ x @ u / n, np.var(x @ u)),
        "u^T S u": (u @ s @ u, np.var(x @ u)),
        "2 S u - 2 lambda u": (
            2 * s @ u - 2 * multiplier * u,
            derivative(lambda u: np.var(x @ u) - multiplier * (u @ u - 1), u),
        ),
        "u^T (lambda u)": (top @ (largest * top), np.var(x @ top)),
        "lambda": (largest, np.var(x @ top)),
    }
