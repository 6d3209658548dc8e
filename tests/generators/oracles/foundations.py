import math
import statistics

from scipy import stats


def dot_product(w, x):
    origin = [0] * len(w)
    # The law of cosines, which multiplies no matching entries.
    return {
        "dot": (math.dist(w, origin) ** 2 + math.dist(x, origin) ** 2 - math.dist(w, x) ** 2) / 2
    }


def gradient_at_point(a, b, c, w):
    def loss(w1, w2):
        return a * w1**2 + b * w1 * w2 + c * w2**2

    # A central difference is exact for a quadratic.
    w1, w2 = w
    rises = [loss(w1 + 1, w2) - loss(w1 - 1, w2), loss(w1, w2 + 1) - loss(w1, w2 - 1)]
    return {"gradient": [rise / 2 for rise in rises], "descent": [-rise / 2 for rise in rises]}


def outlier_shift(y, outlier, replaces=None):
    after = [value for value in y if value != replaces] + [outlier]
    return {"mean": statistics.mean(after), "median": statistics.median(after)}


def entropy(p):
    return {"nats": stats.entropy(p), "bits": stats.entropy(p, base=2)}


def kl_divergence(p, q):
    return {"cross_entropy": stats.entropy(p) + stats.entropy(p, q), "kl": stats.entropy(p, q)}
