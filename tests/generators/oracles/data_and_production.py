import itertools
from fractions import Fraction

import numpy as np
from scipy import stats
from scipy.optimize import brentq
from sklearn.impute import SimpleImputer
from sklearn.metrics import cohen_kappa_score
from sklearn.model_selection import KFold, ParameterGrid
from sklearn.utils.class_weight import compute_class_weight


def target_encoding(n, category_mean, overall_mean, m):
    """Smoothing pools the real rows with m imagined ones."""
    return {
        "weight": np.average([1] * n + [0], weights=[1] * n + [m]),
        "encoding": np.average([category_mean] * n + [overall_mean], weights=[1] * n + [m]),
    }


def target_encoding_mistakes(n, category_mean, overall_mean, m):
    swapped = np.average([category_mean, overall_mean], weights=[m, n])
    return {
        "weight": {"other-weight": m / (m + n)},
        "encoding": {"no-smoothing": category_mean, "swapped-weights": swapped},
    }


def _imputed(observed, missing):
    column = np.array([*observed, *[np.nan] * missing])
    return SimpleImputer().fit_transform(column[:, None]).ravel()


def imputation_effect(observed, missing):
    column = _imputed(observed, missing)
    return {"fill_value": column[-1], "variance": np.var(column)}


def imputation_effect_mistakes(observed, missing):
    return {
        "fill_value": {"gaps-as-zeros": np.mean([*observed, *[0] * missing])},
        "variance": {
            "unchanged": np.var(observed),
            "sample-variance": np.var(_imputed(observed, missing), ddof=1),
        },
    }


def iqr_fences(values):
    q1, q3 = np.quantile(values, [0.25, 0.75])
    reach = 1.5 * (q3 - q1)
    outliers = [value for value in values if not q1 - reach <= value <= q3 + reach]
    return {"iqr": q3 - q1, "fences": [q1 - reach, q3 + reach], "outliers": len(outliers)}


def iqr_fences_mistakes(values):
    reach = 1.5 * iqr_fences(values)["iqr"]
    return {
        "iqr": {"unsorted": abs(values[2] - values[6]), "full-range": max(values) - min(values)},
        "fences": {"from-median": [np.median(values) - reach, np.median(values) + reach]},
    }


def balanced_class_weights(counts):
    classes = np.arange(len(counts))
    weights = compute_class_weight("balanced", classes=classes, y=np.repeat(classes, counts))
    return {"weights": list(weights)}


def balanced_class_weights_mistakes(counts):
    shares = [count / sum(counts) for count in counts]
    return {"weights": {"no-class-count": [1 / share for share in shares], "by-frequency": shares}}


def undo_downsampling(q, w):
    """Searches for the population whose sample has a share q of positives."""
    p = brentq(lambda p: np.average([1, 0], weights=[p, w * (1 - p)]) - q, 0, 1, xtol=1e-14)
    return {"odds": p / (1 - p), "probability": p}


def undo_downsampling_mistakes(q, w):
    return {
        "odds": {"uncorrected": q / (1 - q), "divided-by-w": q / (w - w * q)},
        "probability": {"scaled-probability": q * w},
    }


def search_budget(sizes=None, folds=None, trials=None, share=None):
    if sizes is None:
        return {"success": stats.binom.sf(0, trials, share)}
    grid = ParameterGrid({str(place): range(size) for place, size in enumerate(sizes)})
    fits = itertools.product(range(len(grid)), KFold(folds).split(range(folds)))
    return {"configurations": len(grid), "fits": len(list(fits))}


def search_budget_mistakes(sizes=None, folds=None, trials=None, share=None):
    if sizes is None:
        return {
            "success": {
                "added-chances": sum([share] * trials),
                "all-miss": stats.binom.pmf(0, trials, share),
            }
        }
    return {
        "configurations": {"added-sizes": sum(sizes)},
        "fits": {"one-fold-short": search_budget(sizes, folds - 1)["fits"]},
    }


def population_stability(reference, live):
    return {"psi": stats.entropy(live, reference) + stats.entropy(reference, live)}


def population_stability_mistakes(reference, live):
    base_ten = sum((a - e) * np.log10(a / e) for a, e in zip(live, reference, strict=True))
    return {
        "psi": {
            "kl-live-first": stats.entropy(live, reference),
            "kl-reference-first": stats.entropy(reference, live),
            "base-ten": base_ten,
        }
    }


def _answers(table):
    return np.repeat([1, 1, 0, 0], np.ravel(table)), np.repeat([1, 0, 1, 0], np.ravel(table))


def _agreements(table):
    """Chance agreement compares each of A's answers with every one of B's."""
    a, b = _answers(table)
    return np.mean(a == b), np.mean(a[:, None] == b)


def cohens_kappa(table):
    observed, chance = _agreements(table)
    return {"observed": observed, "chance": chance, "kappa": cohen_kappa_score(*_answers(table))}


def cohens_kappa_mistakes(table):
    a, b = _answers(table)
    observed, chance = _agreements(table)
    return {
        "observed": {"yes-only": np.mean(a & b)},
        "chance": {"coin-toss": 0.5},
        "kappa": {"raw-agreement": observed, "not-rescaled": observed - chance},
    }


def _gigabytes(billions, half_copies, single_copies):
    tensors = [np.zeros(1, np.float16)] * half_copies + [np.zeros(1, np.float32)] * single_copies
    return billions * sum(tensor.nbytes for tensor in tensors)


def training_memory(billions, bits=16, device_gb=80):
    training = _gigabytes(billions, 2, 3)
    eight_weights = np.packbits(np.ones((8, bits), dtype=bool))
    return {
        "serving": billions / 8 * eight_weights.nbytes,
        "training": training,
        "devices": next(count for count in itertools.count(1) if count * device_gb >= training),
    }


def training_memory_mistakes(billions, bits=16, device_gb=80):
    return {
        "serving": {"bits-for-bytes": bits * billions},
        "training": {
            "one-moment": _gigabytes(billions, 2, 2),
            "no-gradients": _gigabytes(billions, 1, 3),
        },
        "devices": {"rounded-down": int(_gigabytes(billions, 2, 3) / device_gb)},
    }


def int8_quantise(weights):
    """Tries every code, in exact arithmetic."""
    exact = [Fraction(str(weight)) for weight in weights]
    scale = max(map(abs, exact)) / 127
    code = min(range(-127, 128), key=lambda code: (abs(code * scale - exact[0]), code % 2))
    return {"scale": float(scale), "code": code, "error": float(code * scale - exact[0])}


def int8_quantise_mistakes(weights):
    right = int8_quantise(weights)
    return {
        "scale": {"over-255": max(map(abs, weights)) / 255, "signed-maximum": max(weights) / 127},
        "code": {"truncated": int(weights[0] / right["scale"])},
        "error": {"reversed": weights[0] - right["scale"] * right["code"]},
    }
