from functools import cache

import numpy as np
from scipy.linalg import eigvalsh
from scipy.optimize import brentq
from scipy.spatial.distance import cityblock, sqeuclidean
from scipy.stats import norm
from sklearn.metrics import pairwise
from sklearn.preprocessing import PolynomialFeatures


def xor_lift(x, w, b):
    lifted = PolynomialFeatures(interaction_only=True).fit_transform([x])[0]
    return {"score": lifted @ [b, *w]}


def ring_map(inner, outer, radius, shift):
    x1, x2 = outer
    gap = cityblock([x1], [x2])
    return {
        "heights": [sqeuclidean(point, [0, 0]) for point in (inner, outer)],
        "image": [shift - x2 + gap, shift - x1 + gap],
    }


@cache
def polynomial_feature_count(features, degree):
    # Each feature multiplies the generating function by 1 + t + t² + …
    by_degree = [1] + [0] * degree
    for _ in range(features):
        by_degree = np.cumsum(by_degree)
    return {"up_to_degree": sum(by_degree), "exact_degree": by_degree[-1]}


def polynomial_kernel(x, z, c, degree):
    return {"kernel": pairwise.polynomial_kernel([x], [z], degree=degree, gamma=1, coef0=c).item()}


def quadratic_feature_map(x, z, dimensions):
    one, x1, x2, x1x1, x1x2, x2x2 = PolynomialFeatures().fit_transform([x])[0]
    root = 2**0.5
    dot = np.dot(x, z)
    return {
        "phi_x": [x1x1, root * x1x2, x2x2, root * x1, root * x2, one][:dimensions],
        "dot": {3: dot**2, 5: dot**2 + 2 * dot, 6: (dot + 1) ** 2}[dimensions],
    }


def rbf_kernel(x, z, gamma):
    kernel = pairwise.rbf_kernel([x], [z], gamma=gamma).item()
    return {"squared_distance": sqeuclidean(x, z), "kernel": kernel}


def rbf_gamma(distance, similarity):
    gamma = brentq(lambda g: np.exp(-g * distance**2) - similarity, 0, 1e3)
    # How many standard deviations out the normal density falls to that share of its peak.
    deviations = brentq(lambda t: norm.pdf(t) - similarity / np.sqrt(2 * np.pi), 0, 4, xtol=1e-8)
    return {"gamma": gamma, "sigma": distance / deviations}


def gram_matrix(gram):
    (a, b), (_, d) = gram
    return {"eigenvalues": eigvalsh(gram), "valid": min(a, d, a * d - b * b) >= 0}


def kernel_svm_score(points, y, alpha, b, gamma, query):
    kernels = pairwise.rbf_kernel(points, [query], gamma=gamma).ravel()
    votes = [a * k if label > 0 else -a * k for a, label, k in zip(alpha, y, kernels, strict=True)]
    return {"kernels": kernels, "score": sum(votes) + b}
