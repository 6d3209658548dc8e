import math
import statistics

import numpy as np
from scipy import special, stats


def dot_product(w, x):
    origin = [0] * len(w)
    # The law of cosines, which multiplies no matching entries.
    return {
        "dot": (math.dist(w, origin) ** 2 + math.dist(x, origin) ** 2 - math.dist(w, x) ** 2) / 2
    }


def dot_product_mistakes(w, x):
    return {
        "dot": {
            "signs-dropped": np.abs(w) @ np.abs(x),
            "added": sum(w + x),
            "sums-multiplied": sum(w) * sum(x),
        }
    }


def gradient_at_point(a, b, c, w):
    def loss(w1, w2):
        return a * w1**2 + b * w1 * w2 + c * w2**2

    # A central difference is exact for a quadratic.
    w1, w2 = w
    rises = [loss(w1 + 1, w2) - loss(w1 - 1, w2), loss(w1, w2 + 1) - loss(w1, w2 - 1)]
    return {"gradient": [rise / 2 for rise in rises], "descent": [-rise / 2 for rise in rises]}


def gradient_at_point_mistakes(a, b, c, w):
    squares, cross = np.multiply([2 * a, 2 * c], w), b * np.flip(w)
    return {
        "gradient": {
            "cross-term-left-out": squares + cross * [0, 1],
            "two-lost": squares / 2 + cross,
            "wrong-weight-kept": squares + b * np.array(w),
            "downhill": -(squares + cross),
        },
        "descent": {"uphill": squares + cross},
    }


def outlier_shift(y, outlier, replaces=None):
    after = [value for value in y if value != replaces] + [outlier]
    return {"mean": statistics.mean(after), "median": statistics.median(after)}


def outlier_shift_mistakes(y, outlier, replaces=None):
    after = [*y, outlier] if replaces is None else [outlier if v == replaces else v for v in y]
    middle = after[(len(after) - 1) // 2 : len(after) // 2 + 1]
    return {
        "mean": {
            "gave-median": np.median(after),
            "old-mean": np.mean(y),
            "old-count": sum(after) / len(y),
            "old-value-kept": np.mean([*y, outlier]),
        },
        "median": {
            "gave-mean": np.mean(after),
            "not-sorted": np.mean(middle),
            "old-median": np.median(y),
        },
    }


def entropy(p):
    return {"nats": stats.entropy(p), "bits": stats.entropy(p, base=2)}


def entropy_mistakes(p):
    p = np.array([share for share in p if share > 0])
    nats = -p @ np.log(p)
    return {
        "nats": {
            "minus-lost": -nats,
            "log2": -p @ np.log2(p),
            "log10": -p @ np.log10(p),
            "unweighted": -np.log(p).sum(),
        },
        "bits": {"multiplied": nats * np.log(2), "left-in-nats": nats},
    }


def kl_divergence(p, q):
    kl = special.rel_entr(p, q).sum()
    return {"cross_entropy": special.entr(p).sum() + kl, "kl": kl}


def kl_divergence_mistakes(p, q):
    def cross(weights, inside):
        return -special.xlogy(weights, inside).sum()

    return {
        "cross_entropy": {
            "reversed": cross(q, p),
            "gave-entropy": cross(p, p),
            "log2": cross(p, q) / np.log(2),
            "minus-lost": -cross(p, q),
        },
        "kl": {
            "reversed": cross(q, p) - cross(q, q),
            "gave-cross-entropy": cross(p, q),
            "log2": (cross(p, q) - cross(p, p)) / np.log(2),
            "ratio-inverted": cross(p, p) - cross(p, q),
        },
    }
