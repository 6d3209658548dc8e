from itertools import combinations, product
from statistics import fmean

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.cluster.vq import kmeans2, vq
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import norm
from sklearn.cluster import DBSCAN
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_samples


def column(values):
    return np.array(values, dtype=float)[:, None]


def one_round(points, centres):
    moved, labels = kmeans2(column(points), column(centres), iter=1, minit="matrix")
    return moved.ravel(), labels


def k_means_step(points, centres):
    moved, labels = one_round(points, centres)
    clusters = [np.array(points)[labels == label] for label in set(labels)]
    return {"centres": moved, "inertia": sum(len(each) * each.var() for each in clusters)}


def k_means_step_mistakes(points, centres):
    moved, labels = one_round(points, centres)
    with_old, _ = one_round(points + centres, centres)
    gaps = points - moved[labels]
    return {
        "centres": {"old-centre-included": with_old},
        "inertia": {
            "unsquared": sum(abs(gaps)),
            "old-centres": sum(vq(column(points), column(centres))[1] ** 2),
            "averaged": fmean(gaps**2),
        },
    }


def k_means_plus_plus(points, centres, candidate):
    """The chance is the share of the present inertia that the candidate contributes."""

    def inertia(points):
        return sum(vq(column(points), column(centres))[1] ** 2)

    return {"chance": 1 - inertia([x for x in points if x != candidate]) / inertia(points)}


def k_means_plus_plus_mistakes(points, centres, candidate):
    def chance(weight):
        return weight(candidate) / sum(map(weight, points))

    return {
        "chance": {
            "unsquared": chance(lambda x: min(abs(x - centre) for centre in centres)),
            "farthest-centre": chance(lambda x: max((x - centre) ** 2 for centre in centres)),
            "uniform": 1 / (len(points) - len(centres)),
        }
    }


def distances_by_cluster(points, labels, index):
    """Returns the distances to the point's own cluster, itself included, and to each other one."""
    groups = {label: [] for label in labels}
    for point, label in zip(points, labels, strict=True):
        groups[label].append(abs(point - points[index]))
    return groups.pop(labels[index]), list(groups.values())


def silhouette(points, labels, index):
    own, others = distances_by_cluster(points, labels, index)
    return {
        "a": sum(own) / (len(own) - 1),
        "b": min(map(fmean, others)),
        "silhouette": silhouette_samples(column(points), labels)[index],
    }


def silhouette_mistakes(points, labels, index):
    own, others = distances_by_cluster(points, labels, index)
    pooled = np.concatenate(others)
    a, b = sum(own) / (len(own) - 1), min(map(fmean, others))
    return {
        "a": {"counts-itself": fmean(own)},
        "b": {"nearest-point": min(pooled), "pooled-clusters": fmean(pooled)},
        "silhouette": {"reversed": (a - b) / max(a, b), "over-sum": (b - a) / (a + b)},
    }


def linkage_distance(first, second):
    """The drawn clusters are far enough apart that the last merge joins them."""
    methods = ("single", "complete", "average")
    return {method: linkage(column(first + second), method)[-1, 2] for method in methods}


def linkage_distance_mistakes(first, second):
    across = [abs(x - y) for x, y in product(first, second)]
    return {
        "single": {"farthest-pair": max(across)},
        "complete": {"closest-pair": min(across)},
        "average": {
            "pairs-within": fmean(abs(x - y) for x, y in combinations(first + second, 2)),
            "midpoint": fmean([min(across), max(across)]),
        },
    }


def fitted_dbscan(points, radius, min_points):
    return DBSCAN(eps=radius, min_samples=min_points, algorithm="kd_tree").fit(column(points))


def dbscan_roles(points, radius, min_points):
    model = fitted_dbscan(points, radius, min_points)
    core, labels = len(model.core_sample_indices_), model.labels_
    return {"core": core, "border": sum(labels >= 0) - core, "noise": sum(labels < 0)}


def dbscan_roles_mistakes(points, radius, min_points):
    def cores(radius, min_points):
        return fitted_dbscan(points, radius, min_points).core_sample_indices_

    core = cores(radius, min_points)
    _, chains = connected_components(cdist(column(points), column(points)) <= radius)
    return {
        "core": {
            "leaves-itself-out": len(cores(radius, min_points + 1)),
            "strict-radius": len(cores(radius - 1e-6, min_points)),
        },
        "border": {
            "grows-from-border": sum(np.isin(chains, chains[core])) - len(core),
            "every-other-point": len(points) - len(core),
        },
    }


def mixture_responsibility(weights=None, densities=None, points=None, responsibilities=None):
    if weights:
        return {"responsibility": softmax(np.log(weights) + np.log(densities))[0]}
    return {"mean": np.average(points, weights=responsibilities), "weight": fmean(responsibilities)}


def mixture_responsibility_mistakes(
    weights=None, densities=None, points=None, responsibilities=None
):
    if weights:
        return {
            "responsibility": {
                "no-weights": softmax(np.log(densities))[0],
                "unnormalised": weights[0] * densities[0],
            }
        }
    return {
        "mean": {
            "over-n": fmean(np.multiply(points, responsibilities)),
            "unweighted": fmean(points),
        },
        "weight": {"effective-count": sum(responsibilities)},
    }


def variance_shares(values, kind):
    """Runs PCA on centred data whose spectrum is proportional to the given one."""
    axes = np.diag(values if kind == "singular" else np.sqrt(values))
    return PCA(svd_solver="full").fit(np.vstack([axes, -axes])).explained_variance_ratio_


def explained_variance(values, kind, k, target):
    shares = variance_shares(values, kind)
    needed = next(n for n in range(1, len(values) + 1) if sum(shares[:n]) > target - 1e-9)
    return {"share": 100 * sum(shares[:k]), "needed": needed}


def explained_variance_mistakes(values, kind, k, target):
    return {
        "share": {
            "not-squared": 100 * sum(variance_shares(values, "eigenvalues")[:k]),
            "squared": 100 * sum(variance_shares(values, "singular")[:k]),
            "one-component": 100 * variance_shares(values, kind)[k - 1],
        },
        "needed": {"one-short": explained_variance(values, kind, k, target)["needed"] - 1},
    }


def fitted_pca(variance, covariance, mean):
    """Runs PCA on four points that have this mean and this sample covariance."""
    root = np.linalg.cholesky([[variance, covariance], [covariance, variance]]).T
    model = PCA(svd_solver="full").fit(mean + np.sqrt(1.5) * np.vstack([root, -root]))
    model.components_ *= np.sign(model.components_[:, :1])
    return model


def pca_two_features(variance, covariance, mean, point):
    model = fitted_pca(variance, covariance, mean)
    return {"eigenvalue": model.explained_variance_[0], "score": model.transform([point])[0, 0]}


def pca_two_features_mistakes(variance, covariance, mean, point):
    model = fitted_pca(variance, covariance, mean)
    first, second = model.transform([point])[0]
    return {
        "eigenvalue": {"smaller-eigenvalue": model.explained_variance_[1], "one-feature": variance},
        "score": {
            "not-centred": model.components_[0] @ point,
            "not-unit": first / model.components_[0, 0],
            "second-component": second,
        },
    }


def integrated_kl(first, second):
    """Takes (mean, standard deviation) pairs. The quadrature is exact for a quadratic."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(3)
    z = first[0] + first[1] * nodes
    return np.average(norm.logpdf(z, *first) - norm.logpdf(z, *second), weights=weights)


def gaussian_kl(mean, variance):
    return {"kl": integrated_kl((mean, variance**0.5), (0, 1))}


def gaussian_kl_mistakes(mean, variance):
    return {
        "kl": {
            "reversed": integrated_kl((0, 1), (mean, variance**0.5)),
            "standard-deviation": integrated_kl((mean, variance**0.25), (0, 1)),
            "squared-variance": integrated_kl((mean, variance), (0, 1)),
            "no-half": 2 * gaussian_kl(mean, variance)["kl"],
        }
    }
