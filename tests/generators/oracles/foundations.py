import math


def dot_product(w, x):
    origin = [0] * len(w)
    # The law of cosines, which multiplies no matching entries.
    return {
        "dot": (math.dist(w, origin) ** 2 + math.dist(x, origin) ** 2 - math.dist(w, x) ** 2) / 2
    }
