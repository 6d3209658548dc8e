import math
import statistics
from fractions import Fraction

import numpy as np
from scipy.optimize import brentq
from scipy.spatial import distance
from scipy.stats import zscore
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import MinMaxScaler


def distances(a, b, p=2):
    return {
        "euclidean": math.dist(a, b),
        "manhattan": distance.cityblock(a, b),
        "minkowski": distance.minkowski(a, b, p),
    }


def cosine_similarity(a, b):
    return {"norms": [math.hypot(*a), math.hypot(*b)], "cosine": 1 - distance.cosine(a, b)}


def knn_vote(points, labels, query, k):
    model = KNeighborsClassifier(k, algorithm="kd_tree").fit(np.array(points), np.array(labels))
    return {
        "distances": distance.cdist([query], points)[0],
        "prediction": model.predict(np.array([query]))[0],
    }


def knn_changing_k(points, labels, query, k):
    model = KNeighborsClassifier(max(k), metric="manhattan", algorithm="kd_tree")
    _, (nearest,) = model.fit(np.array(points), np.array(labels)).kneighbors(np.array([query]))
    votes = {size: [labels[i] for i in nearest[:size]] for size in k}
    return {
        "distances": distance.cdist([query], points, "cityblock")[0],
        "shares": [statistics.mean(votes[size]) for size in k],
        "class_1": [str(size) for size in k if statistics.mode(votes[size]) == 1],
    }


def knn_regression(distances, targets, k):
    model = KNeighborsRegressor(k, algorithm="kd_tree").fit(np.c_[distances], np.array(targets))
    origin = np.zeros((1, 1))
    unweighted = model.predict(origin)[0]
    model.weights = "distance"
    return {"unweighted": unweighted, "weighted": model.predict(origin)[0]}


def z_score(values, x, ddof):
    return {
        "std": (statistics.stdev if ddof else statistics.pstdev)(values),
        "z": zscore(values, ddof=ddof)[values.index(x)],
    }


def min_max_scaling(values, x, scaled):
    scaler = MinMaxScaler().fit(np.c_[values])
    return {
        "min_max": scaler.transform(np.array([[x]])).item(),
        "original": scaler.inverse_transform(np.array([[scaled]])).item(),
    }


def nearest_after_scaling(query, points, feature_std):
    scaled = distance.cdist([query], points, "seuclidean", V=np.square(feature_std))[0]
    return {
        "raw": distance.cdist([query], points)[0],
        "scaled": scaled,
        "nearest": "ABC"[scaled.argmin()],
    }


def curse_of_dimensionality(side, d, neighbours):
    share = math.prod([Fraction(str(side))] * d)
    return {"share": float(share), "points": float(neighbours / share)}


def neighbourhood_side(n, k, d):
    side = brentq(lambda side: n * math.prod([side] * d) - k, 0, 1)
    return {"share": math.prod([side] * d), "side": side}


def knn_query_cost(n, d, k, queries, billions_a_second):
    coordinates = np.broadcast_to(0, (queries, n, d))
    return {
        "operations": coordinates[0].size,
        "seconds": float(Fraction(coordinates.size, billions_a_second * 10**9)),
    }
