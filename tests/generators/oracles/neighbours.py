import math
import statistics
from fractions import Fraction

import numpy as np
from scipy.optimize import brentq
from scipy.spatial import KDTree, distance
from scipy.stats import zscore


def distances(a, b, p=2):
    return {
        "euclidean": math.dist(a, b),
        "manhattan": distance.cityblock(a, b),
        "minkowski": distance.minkowski(a, b, p),
    }


def distances_mistakes(a, b, p=2):
    gaps = np.abs(np.subtract(a, b))
    return {
        "euclidean": {"largest-gap": gaps.max(), "manhattan": gaps.sum(), "no-root": gaps @ gaps},
        "manhattan": {"euclidean": math.dist(a, b), "signs-kept": abs(sum(a) - sum(b))},
        "minkowski": {"no-root": np.sum(gaps**p), "square-root": math.sqrt(np.sum(gaps**p))},
    }


def cosine_similarity(a, b):
    return {"norms": [math.hypot(*a), math.hypot(*b)], "cosine": 1 - distance.cosine(a, b)}


def cosine_similarity_mistakes(a, b):
    dot, lengths = np.dot(a, b), np.linalg.norm([a, b], axis=1)
    return {
        "norms": {"l1-norms": np.abs([a, b]).sum(axis=1), "no-root": lengths**2},
        "cosine": {
            "cosine-distance": 1 - dot / lengths.prod(),
            "norms-added": dot / lengths.sum(),
            "not-normalised": dot,
            "squared-norms": dot / lengths.prod() ** 2,
        },
    }


def _nearest(points, query, k, p=2):
    _, indices = KDTree(points).query(query, k, p=p)
    return np.atleast_1d(indices)


def knn_vote(points, labels, query, k):
    votes = [labels[i] for i in _nearest(points, query, k)]
    return {
        "distances": distance.cdist([query], points)[0],
        "prediction": min(statistics.multimode(votes)),
    }


def knn_vote_mistakes(points, labels, query, k):
    gaps = np.abs(np.subtract(points, query))
    return {
        "distances": {
            "largest-gap": gaps.max(axis=1),
            "manhattan": gaps.sum(axis=1),
            "no-root": np.sum(gaps**2, axis=1),
            "sorted": sorted(math.dist(point, query) for point in points),
        }
    }


def knn_changing_k(points, labels, query, k):
    nearest = _nearest(points, query, max(k), p=1)
    votes = {size: [labels[i] for i in nearest[:size]] for size in k}
    return {
        "distances": distance.cdist([query], points, "cityblock")[0],
        "shares": [statistics.mean(votes[size]) for size in k],
        "class_1": [str(size) for size in k if statistics.mode(votes[size]) == 1],
    }


def knn_changing_k_mistakes(points, labels, query, k):
    gaps = np.subtract(points, query)
    nearest_first = np.take(labels, np.abs(gaps).sum(axis=1).argsort(kind="stable"))
    votes = np.array([nearest_first[:size].sum() for size in k])
    return {
        "distances": {
            "euclidean": np.linalg.norm(gaps, axis=1),
            "signs-kept": np.abs(gaps.sum(axis=1)),
        },
        "shares": {
            "counts": votes,
            "other-class": 1 - votes / k,
            "over-all-points": votes / len(points),
        },
    }


def knn_regression(distances, targets, k):
    nearest = _nearest(np.c_[distances], [0], k)
    values, weights = [targets[i] for i in nearest], [1 / distances[i] for i in nearest]
    return {"unweighted": statistics.fmean(values), "weighted": statistics.fmean(values, weights)}


def knn_regression_mistakes(distances, targets, k):
    d, near = np.transpose(sorted(zip(distances, targets, strict=True))[:k])
    return {
        "unweighted": {"all-points": np.mean(targets), "summed": near.sum()},
        "weighted": {
            "all-points": np.average(targets, weights=np.divide(1, distances)),
            "by-distance": np.average(near, weights=d),
            "divided-by-k": np.sum(near / d) / k,
            "inverse-square": np.average(near, weights=1 / d**2),
            "not-weighted": near.mean(),
        },
    }


def z_score(values, x, ddof):
    return {
        "std": (statistics.stdev if ddof else statistics.pstdev)(values),
        "z": zscore(values, ddof=ddof)[values.index(x)],
    }


def z_score_mistakes(values, x, ddof):
    gap = x - np.mean(values)
    std, other = np.std(values, ddof=ddof), np.std(values, ddof=1 - ddof)
    return {
        "std": {"other-ddof": other, "variance": std**2},
        "z": {
            "not-centred": x / std,
            "other-ddof": gap / other,
            "sign": -gap / std,
            "variance": gap / std**2,
        },
    }


def min_max_scaling(values, x, scaled):
    ends = [min(values), max(values)]
    return {
        "min_max": np.polyval(np.polyfit(ends, [0, 1], 1), x),
        "original": np.polyval(np.polyfit([0, 1], ends, 1), scaled),
    }


def min_max_scaling_mistakes(values, x, scaled):
    low, high = min(values), max(values)
    return {
        "min_max": {
            "bottom-not-shifted": (x - low) / high,
            "clipped": np.interp(x, [low, high], [0, 1]),
            "over-maximum": x / high,
            "top-not-shifted": x / (high - low),
        },
        "original": {
            "minimum-not-added": scaled * (high - low),
            "times-maximum": scaled * high + low,
        },
    }


def nearest_after_scaling(query, points, feature_std):
    scaled = distance.cdist([query], points, "seuclidean", V=np.square(feature_std))[0]
    return {
        "raw": distance.cdist([query], points)[0],
        "scaled": scaled,
        "nearest": "ABC"[scaled.argmin()],
    }


def nearest_after_scaling_mistakes(query, points, feature_std):
    squares, std = np.subtract(points, query) ** 2, np.array(feature_std)
    return {
        "raw": {"no-root": squares.sum(axis=1)},
        "scaled": {
            "no-root": np.sum(squares / std**2, axis=1),
            "squared-first": np.sqrt(np.sum(squares / std, axis=1)),
            "variance": np.sqrt(np.sum(squares / std**2 / std**2, axis=1)),
        },
        "nearest": {"raw-nearest": "ABC"[squares.sum(axis=1).argmin()]},
    }


def curse_of_dimensionality(side, d, neighbours):
    share = math.prod([Fraction(str(side))] * d)
    return {"share": float(share), "points": float(neighbours / share)}


def curse_of_dimensionality_mistakes(side, d, neighbours):
    return {
        "share": {"inverted": side**-d, "over-d": side / d, "root": side ** (1 / d)},
        "points": {"multiplied": neighbours * side**d, "one-neighbour": side**-d},
    }


def neighbourhood_side(n, k, d):
    side = brentq(lambda side: n * math.prod([side] * d) - k, 0, 1)
    return {"share": math.prod([side] * d), "side": side}


def neighbourhood_side_mistakes(n, k, d):
    return {
        "share": {"inverted": n / k},
        "side": {
            "one-neighbour": (1 / n) ** (1 / d),
            "over-d": k / n / d,
            "share": k / n,
            "square-root": math.sqrt(k / n),
        },
    }


def knn_query_cost(n, d, k, queries, billions_a_second):
    coordinates = np.broadcast_to(0, (queries, n, d))
    return {
        "operations": coordinates[0].size,
        "seconds": float(Fraction(coordinates.size, billions_a_second * 10**9)),
    }


def knn_query_cost_mistakes(n, d, k, queries, billions_a_second):
    one_query = n * d / (billions_a_second * 1e9)
    return {
        "operations": {"no-features": n, "only-k": k * d, "times-k": n * d * k},
        "seconds": {"one-query": one_query, "times-k": one_query * queries * k},
    }
