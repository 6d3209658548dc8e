import math
from functools import cache
from statistics import NormalDist

import numpy as np
from scipy.linalg import eigvalsh
from scipy.optimize import brentq
from scipy.spatial.distance import cdist, cityblock, sqeuclidean
from sklearn.metrics import pairwise
from sklearn.preprocessing import PolynomialFeatures


def xor_lift(x, w, b):
    # The coefficient in row i and column j multiplies x₁ⁱx₂ʲ.
    return {"score": np.polynomial.polynomial.polyval2d(*x, [[b, w[1]], [w[0], w[2]]])}


def xor_lift_mistakes(x, w, b):
    x1, x2 = x
    return {
        "score": {
            "added-inputs": np.dot(w, [x1, x2, x1 + x2]) + b,
            "no-bias": np.dot(w, [x1, x2, x1 * x2]),
            "no-product": np.dot(w[:2], x) + b,
        }
    }


def ring_map(inner, outer, radius, shift):
    x1, x2 = outer
    gap = cityblock([x1], [x2])
    return {
        "heights": [sqeuclidean(point, [0, 0]) for point in (inner, outer)],
        "image": [shift - x2 + gap, shift - x1 + gap],
    }


def ring_map_mistakes(inner, outer, radius, shift):
    x1, x2 = outer
    return {
        "heights": {
            "not-squared": [math.hypot(*inner), math.hypot(*outer)],
            "squared-sum": [sum(inner) ** 2, sum(outer) ** 2],
        },
        "image": {
            "no-absolute": [shift - x2 + (x1 - x2), shift - x1 + (x1 - x2)],
            "swapped": [shift - x1 + abs(x1 - x2), shift - x2 + abs(x1 - x2)],
            "unmoved": outer,
        },
    }


@cache
def polynomial_feature_count(features, degree):
    # Each feature multiplies the generating function by 1 + t + t² + …
    by_degree = [1] + [0] * degree
    for _ in range(features):
        by_degree = np.cumsum(by_degree)
    return {"up_to_degree": sum(by_degree), "exact_degree": by_degree[-1]}


def polynomial_feature_count_mistakes(features, degree):
    right = polynomial_feature_count(features, degree)
    either_part = {"no-repeats": math.comb(features, degree), "ordered": features**degree}
    return {
        "up_to_degree": {
            **either_part,
            "no-constant": right["up_to_degree"] - 1,
            "top-degree-only": right["exact_degree"],
        },
        "exact_degree": {**either_part, "all-degrees": right["up_to_degree"]},
    }


def polynomial_kernel(x, z, c, degree):
    return {"kernel": pairwise.polynomial_kernel([x], [z], degree=degree, gamma=1, coef0=c).item()}


def polynomial_kernel_mistakes(x, z, c, degree):
    dot = np.dot(x, z)
    return {
        "kernel": {
            "constant-outside": dot**degree + c,
            "no-constant": dot**degree,
            "no-power": dot + c,
        }
    }


def quadratic_feature_map(x, z, dimensions):
    one, x1, x2, x1x1, x1x2, x2x2 = PolynomialFeatures().fit_transform([x])[0]
    root = 2**0.5
    dot = np.dot(x, z)
    return {
        "phi_x": [x1x1, root * x1x2, x2x2, root * x1, root * x2, one][:dimensions],
        "dot": {3: dot**2, 5: dot**2 + 2 * dot, 6: (dot + 1) ** 2}[dimensions],
    }


def quadratic_feature_map_mistakes(x, z, dimensions):
    def phi(point, factor):
        a, b = point
        return np.array([a * a, factor * a * b, b * b, factor * a, factor * b, 1][:dimensions])

    root = math.sqrt(2)
    return {
        "phi_x": {"no-root-two": phi(x, 1)},
        "dot": {
            "no-cross-term": np.delete(phi(x, root) * phi(z, root), 1).sum(),
            "no-root-two": phi(x, 1) @ phi(z, 1),
            "two-for-root": phi(x, 2) @ phi(z, 2),
        },
    }


def rbf_kernel(x, z, gamma):
    # The kernel is a product of one Gaussian factor for each feature.
    kernel = math.prod(math.exp(-gamma * (a - b) ** 2) for a, b in zip(x, z, strict=True))
    return {"squared_distance": sqeuclidean(x, z), "kernel": kernel}


def rbf_kernel_mistakes(x, z, gamma):
    squared = math.dist(x, z) ** 2
    mismeasured = {"manhattan": cityblock(x, z) ** 2, "not-squared": math.dist(x, z)}
    return {
        "squared_distance": mismeasured,
        "kernel": {
            **{slip: np.exp(-gamma * value) for slip, value in mismeasured.items()},
            "extra-half": np.exp(-gamma * squared / 2),
            "lost-minus": np.exp(gamma * squared),
        },
    }


def rbf_gamma(distance, similarity):
    gamma = brentq(lambda g: np.exp(-g * distance**2) - similarity, 0, 1e3)
    # How many standard deviations out the normal density falls to that share of its peak.
    density = NormalDist().pdf
    deviations = brentq(lambda t: density(t) / density(0) - similarity, 0, 4, xtol=1e-8)
    return {"gamma": gamma, "sigma": distance / deviations}


def rbf_gamma_mistakes(distance, similarity):
    gamma = -math.log(similarity) / distance**2
    return {
        "gamma": {
            "base-ten": -math.log10(similarity) / distance**2,
            "extra-half": 2 * gamma,
            "lost-minus": -gamma,
            "not-squared": -math.log(similarity) / distance,
        },
        "sigma": {"lost-two": math.sqrt(1 / gamma), "variance": 1 / (2 * gamma)},
    }


def gram_matrix(gram):
    (a, b), (_, d) = gram
    return {"eigenvalues": eigvalsh(gram), "valid": min(a, d, a * d - b * b) >= 0}


def gram_matrix_mistakes(gram):
    eigenvalues = eigvalsh(gram)
    return {
        "eigenvalues": {
            "diagonal": sorted(np.diag(gram)),
            "no-half": 2 * eigenvalues,
            "reversed": eigenvalues[::-1],
        },
        "valid": {
            "negative-entry": np.min(gram) >= 0,
            "symmetry-suffices": gram[0][1] == gram[1][0],
            "zero-eigenvalue": eigenvalues[0] > 1e-9,
        },
    }


def kernel_svm_score(points, y, alpha, b, gamma, query):
    kernels = np.exp(-gamma * cdist([query], points, "sqeuclidean")[0])
    votes = [a * k if label > 0 else -a * k for a, label, k in zip(alpha, y, kernels, strict=True)]
    return {"kernels": kernels, "score": sum(votes) + b}


def kernel_svm_score_mistakes(points, y, alpha, b, gamma, query):
    lengths = np.linalg.norm(np.subtract(points, query), axis=1)
    kernels = np.exp(-gamma * lengths**2)
    return {
        "kernels": {
            "lost-minus": np.exp(gamma * lengths**2),
            "not-squared": np.exp(-gamma * lengths),
        },
        "score": {
            "no-bias": np.multiply(alpha, y) @ kernels,
            "no-labels": alpha @ kernels + b,
            "no-multipliers": y @ kernels + b,
        },
    }
