import numpy as np
from scipy import linalg

from tests.generators.differences import slope

NONE, ONE, MANY = "no solution", "exactly one solution", "infinitely many solutions"
BOWL, DOME, SADDLE = "a bowl, with a minimum", "a dome, with a maximum", "a saddle"


def matrix_product(left, right, row):
    product = sum(map(np.outer, np.transpose(left), right))
    return {"shape": product.shape, "entries": product[row - 1]}


def matrix_product_mistakes(left, right, row):
    a, b = np.array(left), np.array(right)
    entries = {}
    if a.shape == b.shape:
        entries = {"entry-by-entry": (a * b)[row - 1], "reversed": (b @ a)[row - 1]}
    if a.shape[1] == b.shape[1]:
        entries["rows-with-rows"] = (a @ b.T)[row - 1]
    shape = {"shape-swapped": (a @ b).T.shape, "inner-sizes": (a.shape[1], b.shape[0])}
    return {"shape": shape, "entries": entries}


def _multiplications(first, second):
    """In a product of matrices of ones, each entry counts the multiplications that made it."""
    return (np.ones_like(first) @ np.ones_like(second)).sum()


def matmul_order_cost(m, n, p, q):
    a, b, c = np.ones((m, n)), np.ones((n, p)), np.ones((p, q))
    return {
        "left_first": _multiplications(a, b) + _multiplications(a @ b, c),
        "right_first": _multiplications(b, c) + _multiplications(a, b @ c),
    }


def matmul_order_cost_mistakes(m, n, p, q):
    a, b, c = np.ones((m, n)), np.ones((n, p)), np.ones((p, q))
    ab, bc = _multiplications(a, b), _multiplications(b, c)
    return {
        "left_first": {"one-product": ab, "wrong-shape": ab + bc},
        "right_first": {"one-product": bc, "equal-costs": ab + _multiplications(a @ b, c)},
    }


def vector_norms(x):
    orders = {"l0": 0, "l1": 1, "l2": 2, "l_infinity": np.inf}
    return {part: np.linalg.norm(x, order) for part, order in orders.items()}


def vector_norms_mistakes(x):
    return {
        "l0": {"zeros-counted": len(x)},
        "l1": {"signs-kept": sum(x)},
        "l2": {"no-root": linalg.norm(x) ** 2},
        "l_infinity": {"largest-entry": max(x)},
    }


def vector_projection(a, b):
    column = np.transpose([b])
    projection = column @ linalg.lstsq(column, a)[0]
    return {"projection": projection, "residual": a - projection}


def vector_projection_mistakes(a, b):
    projection = vector_projection(a, b)["projection"]
    return {
        "projection": {
            "length-once": projection * linalg.norm(b),
            "not-divided": projection * linalg.norm(b) ** 2,
            "onto-a": vector_projection(b, a)["projection"],
        },
        "residual": {"backwards": projection - a},
    }


def inverse_two_by_two(matrix):
    return {"determinant": linalg.det(matrix), "inverse": linalg.inv(matrix).ravel()}


def inverse_two_by_two_mistakes(matrix):
    determinant, inverse = inverse_two_by_two(matrix).values()
    return {
        "determinant": {
            "added": linalg.det(np.multiply(matrix, [[1, -1], [1, 1]])),
            "backwards": linalg.det(matrix[::-1]),
        },
        "inverse": {
            "not-swapped": inverse[[3, 1, 2, 0]],
            "not-negated": inverse * [1, -1, -1, 1],
            "not-divided": inverse * determinant,
        },
    }


def rank_and_solutions(matrix, b):
    rank, nullity = np.linalg.matrix_rank(matrix), linalg.null_space(matrix).shape[1]
    solutions = MANY if nullity else ONE
    if np.linalg.matrix_rank(np.column_stack([matrix, b])) > rank:
        solutions = NONE
    return {"rank": rank, "nullity": nullity, "solutions": solutions}


def rank_and_solutions_mistakes(matrix, b):
    with_zero_b = rank_and_solutions(matrix, np.zeros(len(b)))["solutions"]
    return {
        "rank": {"full-rank": min(np.shape(matrix))},
        "nullity": {"from-rows": linalg.null_space(np.transpose(matrix)).shape[1]},
        "solutions": {"dependent-means-unsolvable": NONE, "b-not-checked": with_zero_b},
    }


def _eigenpairs(matrix):
    """The eigenvalues, larger first, and their eigenvectors as rows that start with 1."""
    values, vectors = np.linalg.eig(matrix)
    order = np.argsort(-values)
    return values[order], (vectors / vectors[0]).T[order]


def eigen_two_by_two(matrix):
    values, vectors = _eigenpairs(matrix)
    return {"eigenvalues": values, "eigenvector": vectors[0]}


def eigen_two_by_two_mistakes(matrix):
    _, vectors = _eigenpairs(matrix)
    roots = np.roots([1, np.trace(matrix), linalg.det(matrix)])
    return {
        "eigenvalues": {
            "diagonal": sorted(np.diag(matrix), reverse=True),
            "trace-sign": sorted(roots, reverse=True),
        },
        "eigenvector": {"other-eigenvector": vectors[1], "sign": vectors[0] * [1, -1]},
    }


def spectrum_facts(eigenvalues, c):
    basis = np.eye(len(eigenvalues)) + 1
    matrix = basis @ np.diag(eigenvalues) @ linalg.inv(basis)
    return {
        "trace": np.trace(matrix),
        "determinant": linalg.det(matrix),
        "scaled": linalg.det(c * matrix),
    }


def spectrum_facts_mistakes(eigenvalues, c):
    once = spectrum_facts(list(set(eigenvalues)), c)
    return {
        "trace": {"repeat-once": once["trace"]},
        "determinant": {"repeat-once": once["determinant"]},
        "scaled": {"scaled-once": c * spectrum_facts(eigenvalues, c)["determinant"]},
    }


def _truncated_svd(m, n, singular_values, k):
    """A matrix with these singular values, and the three factors of its truncated SVD."""
    rng = np.random.default_rng(0)
    left, right = (
        np.linalg.qr(rng.normal(size=(size, len(singular_values))))[0] for size in (m, n)
    )
    matrix = left * singular_values @ right.T
    u, s, vt = np.linalg.svd(matrix, full_matrices=False)
    return matrix, u[:, :k], s[:k], vt[:k]


def low_rank_error(m, n, singular_values, k):
    matrix, u, s, vt = _truncated_svd(m, n, singular_values, k)
    error = matrix - u * s @ vt
    return {
        "frobenius": linalg.norm(error, "fro"),
        "spectral": linalg.norm(error, 2),
        "stored": u.size + s.size + vt.size,
    }


def low_rank_error_mistakes(m, n, singular_values, k):
    matrix, u, s, vt = _truncated_svd(m, n, singular_values, k)
    error = matrix - u * s @ vt
    return {
        "frobenius": {
            "not-squared": linalg.norm(error, "nuc"),
            "no-root": (error**2).sum(),
            "kept-values": linalg.norm(u * s @ vt, "fro"),
        },
        "spectral": {"last-kept": s.min()},
        "stored": {"vectors-only": u.size + vt.size},
    }


def _gradient(matrix, b, x):
    def along(direction):
        def f(distance):
            point = x + distance * direction
            return point @ matrix @ point + point @ b

        return slope(f, 0, step=1)  # a central difference is exact on a quadratic

    return np.array([along(direction) for direction in np.eye(2)])


def quadratic_form_at_point(matrix, b, x):
    gradient = _gradient(matrix, b, x)
    hessian = [_gradient(matrix, b, x + direction) - gradient for direction in np.eye(2)]
    upward = np.count_nonzero(linalg.eigvalsh(hessian) > 0)
    return {"gradient": gradient, "shape": [DOME, SADDLE, BOWL][upward]}


def quadratic_form_at_point_mistakes(matrix, b, x):
    return {
        "gradient": {
            "assumed-symmetric": 2 * np.dot(matrix, x) + b,
            "one-term": np.dot(matrix, x) + b,
            "no-linear-term": _gradient(matrix, [0, 0], x),
        },
        "shape": {"by-diagonal": BOWL if min(np.diag(matrix)) > 0 else DOME},
    }
