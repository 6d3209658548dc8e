import math
from statistics import harmonic_mean

import numpy as np
from scipy.integrate import trapezoid
from scipy.stats import rankdata


def _roc_point(scores, labels, threshold):
    return [_share(np.array(_scores_of(y, scores, labels)) >= threshold) for y in (0, 1)]


def _roc_area(scores, labels):
    thresholds = [math.inf, *sorted(set(scores), reverse=True)]
    fpr, tpr = np.transpose([_roc_point(scores, labels, t) for t in thresholds])
    return trapezoid(tpr, fpr)


def _share(chosen):
    return np.count_nonzero(chosen) / chosen.size


def _scores_of(label, scores, labels):
    return [score for score, its_label in zip(scores, labels, strict=True) if its_label == label]


def roc_auc(scores, labels):
    positives = sum(labels)
    mann_whitney_u = rankdata(scores) @ labels - positives * (positives + 1) / 2
    return {"winning_pairs": mann_whitney_u, "roc_auc": _roc_area(scores, labels)}


def _pair_margins(scores, labels):
    """Each positive's score less each negative's."""
    scores, labels = np.array(scores), np.array(labels)
    return np.subtract.outer(scores[labels == 1], scores[labels == 0])


def roc_auc_mistakes(scores, labels):
    margins, n = _pair_margins(scores, labels), len(scores)
    wins, ties, losses = map(np.count_nonzero, (margins > 0, margins == 0, margins < 0))
    miscounts = {"reversed": losses + ties / 2, "tie-as-loss": wins, "tie-as-win": wins + ties}
    return {
        "winning_pairs": miscounts,
        "roc_auc": {
            **{slip: count / margins.size for slip, count in miscounts.items()},
            "all-pairs": (wins + ties / 2) / math.comb(n, 2),
            "divided-by-examples": (wins + ties / 2) / n,
        },
    }


def _cases(tp, fp, fn, tn):
    """The truth and the prediction for every case, one by one."""
    counts = [tp, fp, fn, tn]
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)


def _precision_and_recall(labels, flagged):
    """Precision is NaN, which agrees with no answer, when nothing is flagged."""
    chosen = np.array(labels)[flagged]
    return chosen.mean() if chosen.size else math.nan, chosen.sum() / sum(labels)


def _rates(truth, said):
    truth, said = np.asarray(truth), np.asarray(said)
    precision, recall = _precision_and_recall(truth, said == 1)
    return {
        "accuracy": _share(truth == said),
        "precision": precision,
        "recall": recall,
        "f1": 2 / (1 / precision + 1 / recall) if recall else 0,
    }


def confusion_metrics(tp, fp, fn, tn):
    return _rates(*_cases(tp, fp, fn, tn))


def _f1_slips(precision, recall):
    return {
        "arithmetic-mean": (precision + recall) / 2,
        "geometric-mean": math.sqrt(precision * recall),
        "no-two": precision * recall / (precision + recall) if recall else 0,
    }


def confusion_metrics_mistakes(tp, fp, fn, tn):
    total = tp + fp + fn + tn
    precision, recall, specificity = tp / (tp + fp), tp / (tp + fn), tn / (tn + fp)
    return {
        "accuracy": {"gave-balanced": (recall + specificity) / 2, "negatives-only": tn / total},
        "precision": {
            "divided-by-everyone": tp / total,
            "false-share": fp / (tp + fp),
            "gave-recall": recall,
        },
        "recall": {"gave-precision": precision, "gave-specificity": specificity},
        "f1": _f1_slips(precision, recall),
    }


def confusion_from_story(total, positives, flagged, caught):
    queue = np.arange(total)
    first_flag = positives - caught
    truth, said = queue < positives, (first_flag <= queue) & (queue < first_flag + flagged)
    return {"tn": np.count_nonzero(~truth & ~said), **_rates(truth, said)}


def confusion_from_story_mistakes(total, positives, flagged, caught):
    fp, fn = flagged - caught, positives - caught
    slips = confusion_metrics_mistakes(caught, fp, fn, total - positives - fp)
    slips["tn"] = {
        "all-negatives": total - positives,
        "misses-kept": total - flagged,
        "subtracted-twice": total - positives - flagged,
    }
    slips["accuracy"]["misses-kept"] = (caught + total - flagged) / total
    slips["precision"]["flags-as-fp"] = caught / (caught + flagged)
    slips["recall"]["positives-as-fn"] = caught / (caught + positives)
    return slips


def negative_rates(tp, fp, fn, tn):
    truth, said = _cases(tp, fp, fn, tn)
    flipped = _rates(1 - truth, 1 - said)
    return {
        "fpr": said[truth == 0].mean(),
        "specificity": flipped["recall"],
        "npv": flipped["precision"],
        "balanced_accuracy": np.average(truth == said, weights=1 / np.bincount(truth)[truth]),
    }


def negative_rates_mistakes(tp, fp, fn, tn):
    total, recall, specificity = tp + fp + fn + tn, tp / (tp + fn), tn / (tn + fp)
    return {
        "fpr": {
            "divided-by-everyone": fp / total,
            "divided-by-flags": fp / (tp + fp),
            "gave-specificity": specificity,
        },
        "specificity": {"gave-npv": tn / (tn + fn), "gave-sensitivity": recall},
        "npv": {"gave-specificity": specificity},
        "balanced_accuracy": {
            "averaged-fpr": (recall + fp / (fp + tn)) / 2,
            "gave-accuracy": (tp + tn) / total,
        },
    }


def trivial_baselines(total, positives, model_accuracy):
    truth = np.arange(total) < positives
    accuracy = _share(truth == 0)
    f1 = _rates(truth, np.ones(total))["f1"]
    return {"accuracy": accuracy, "beats": model_accuracy > accuracy, "f1": f1}


def trivial_baselines_mistakes(total, positives, model_accuracy):
    return {
        "accuracy": {"coin-flip": 0.5, "gave-error-rate": positives / total},
        "f1": _f1_slips(precision=positives / total, recall=1),
    }


def f_beta(precision, recall, beta):
    pair = np.array([precision, recall])
    return {
        "f1": harmonic_mean([precision, recall]),
        "f_beta": 1 / np.average(1 / pair, weights=[1, beta**2]),
    }


def f_beta_mistakes(precision, recall, beta):
    product = precision * recall
    return {
        "f1": _f1_slips(precision, recall),
        "f_beta": {
            "beta-not-squared": (1 + beta) * product / (beta * precision + recall),
            "kept-two": 2 * product / (beta**2 * precision + recall),
            "weight-on-recall": (1 + beta**2) * product / (precision + beta**2 * recall),
        },
    }


def mcc(tp, fp, fn, tn):
    return {"mcc": np.corrcoef(*_cases(tp, fp, fn, tn))[0, 1]}


def mcc_mistakes(tp, fp, fn, tn):
    totals = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
    return {
        "mcc": {
            "added-products": (tp * tn + fp * fn) / math.sqrt(totals),
            "no-root": (tp * tn - fp * fn) / totals,
            "reversed": (fp * fn - tp * tn) / math.sqrt(totals),
        }
    }


def macro_micro_f1(matrix):
    truth, said = (
        np.repeat(axis.ravel(), np.ravel(matrix)) for axis in np.indices(np.shape(matrix))
    )
    one_hot = np.eye(len(matrix))
    columns = zip(one_hot[truth].T, one_hot[said].T, strict=True)
    per_class = np.array([_rates(*column)["f1"] for column in columns])
    micro = _rates(one_hot[truth].ravel(), one_hot[said].ravel())["f1"]
    return {"per_class": per_class, "macro": per_class.mean(), "micro": micro}


def macro_micro_f1_mistakes(matrix):
    right, actual, predicted = np.diag(matrix), np.sum(matrix, axis=1), np.sum(matrix, axis=0)
    f1 = 2 * right / (actual + predicted)
    return {
        "per_class": {"gave-precision": right / predicted, "gave-recall": right / actual},
        "macro": {"weighted": np.average(f1, weights=actual)},
        "micro": {"gave-macro": f1.mean()},
    }


def precision_at_base_rate(recall, fpr, base_rate, new_base_rate):
    def by_odds(prior):
        odds = prior / (1 - prior) * recall / fpr
        return odds / (1 + odds)

    return {"precision": by_odds(base_rate), "new_precision": by_odds(new_base_rate)}


def precision_at_base_rate_mistakes(recall, fpr, base_rate, new_base_rate):
    tp, fp = recall * base_rate, fpr * (1 - base_rate)
    precision = tp / (tp + fp)
    return {
        "precision": {
            "gave-odds": tp / fp,
            "gave-recall": recall,
            "gave-specificity": 1 - fpr,
            "no-base-rate": recall / (recall + fpr),
        },
        "new_precision": {
            "gave-odds": recall * new_base_rate / (fpr * (1 - new_base_rate)),
            "scaled": precision * new_base_rate / base_rate,
            "unchanged": precision,
        },
    }


def metrics_at_threshold(scores, labels, threshold):
    return _rates(labels, [score >= threshold for score in scores])


def metrics_at_threshold_mistakes(scores, labels, threshold):
    scores = np.array(scores)
    precision, recall = _precision_and_recall(labels, scores >= threshold)
    strict_precision, strict_recall = _precision_and_recall(labels, scores > threshold)
    low_precision, _ = _precision_and_recall(labels, scores <= threshold)
    return {
        "precision": {
            "flagged-low": low_precision,
            "gave-recall": recall,
            "strict": strict_precision,
        },
        "recall": {"gave-precision": precision, "strict": strict_recall},
        "f1": _f1_slips(precision, recall),
    }


def threshold_for_recall(scores, labels, target):
    rates = {t: metrics_at_threshold(scores, labels, t) for t in scores}
    threshold = max(t for t in scores if rates[t]["recall"] >= target)
    return {"threshold": threshold, "precision": rates[threshold]["precision"]}


def _next_up(scores, threshold):
    return min((score for score in scores if score > threshold), default=math.nan)


def _next_down(scores, threshold):
    return max((score for score in scores if score < threshold), default=math.nan)


def threshold_for_recall_mistakes(scores, labels, target):
    positives = _scores_of(1, scores, labels)
    recalls = {t: _precision_and_recall(labels, np.array(scores) >= t)[1] for t in positives}
    threshold = max(t for t, recall in recalls.items() if recall >= target)
    return {
        "threshold": {
            "next-down": _next_down(scores, threshold),
            "next-up": _next_up(scores, threshold),
            "one-short": _next_up(positives, threshold),
            "too-low": _next_down(positives, threshold),
        },
        "precision": {"gave-recall": recalls[threshold]},
    }


def best_f1_threshold(scores, labels):
    f1, threshold = max((metrics_at_threshold(scores, labels, t)["f1"], t) for t in scores)
    return {"threshold": threshold, "f1": f1}


def best_f1_threshold_mistakes(scores, labels):
    best = best_f1_threshold(scores, labels)
    return {
        "threshold": {
            "full-recall": min(_scores_of(1, scores, labels)),
            "next-down": _next_down(scores, best["threshold"]),
            "next-up": _next_up(scores, best["threshold"]),
            "no-false-alarms": _next_up(scores, max(_scores_of(0, scores, labels))),
        },
        "f1": {"no-two": best["f1"] / 2},
    }


def cheapest_threshold(thresholds, fp, fn, fp_cost, fn_cost):
    costs = [
        sum([fp_cost] * alarms + [fn_cost] * misses) for alarms, misses in zip(fp, fn, strict=True)
    ]
    return {"costs": costs, "threshold": thresholds[costs.index(min(costs))]}


def cheapest_threshold_mistakes(thresholds, fp, fn, fp_cost, fn_cost):
    errors = np.add(fp, fn)
    swapped = np.multiply(fp, fn_cost) + np.multiply(fn, fp_cost)
    return {
        "costs": {"costs-swapped": swapped, "counted-errors": errors},
        "threshold": {"fewest-errors": thresholds[errors.argmin()]},
    }


def roc_curve(scores, labels, threshold):
    margins = _pair_margins(scores, labels)
    return {
        "point": _roc_point(scores, labels, threshold),
        "area": (1 + np.sign(margins).mean()) / 2,
    }


def roc_curve_mistakes(scores, labels, threshold):
    classes = [np.array(_scores_of(label, scores, labels)) for label in (0, 1)]
    margins = _pair_margins(scores, labels)
    return {
        "point": {
            "axes-swapped": [_share(group >= threshold) for group in reversed(classes)],
            "divided-by-everyone": [
                np.count_nonzero(group >= threshold) / len(scores) for group in classes
            ],
            "strict": [_share(group > threshold) for group in classes],
        },
        # Each pair of a positive and a negative is one cell of the unit square.
        "area": {
            "area-above": _share(margins < 0) + _share(margins == 0) / 2,
            "tie-across": _share(margins > 0),
            "tie-up": _share(margins >= 0),
        },
    }


def _pr_curve(scores, labels):
    """The precisions and the recalls as the threshold falls, starting from precision 1."""
    thresholds = sorted(set(scores), reverse=True)
    points = [_precision_and_recall(labels, np.array(scores) >= t) for t in thresholds]
    return np.transpose([(1, 0), *points])


def average_precision(scores, labels):
    precision, recall = _pr_curve(scores, labels)
    return {"average_precision": np.diff(recall) @ precision[1:]}


def average_precision_mistakes(scores, labels):
    ranked = np.array(
        [label for _, label in sorted(zip(scores, labels, strict=True), reverse=True)]
    )
    one_by_one = ranked.cumsum() / np.arange(1, len(ranked) + 1)
    precision, recall = _pr_curve(scores, labels)
    margins = _pair_margins(scores, labels)
    return {
        "average_precision": {
            "every-rank": one_by_one.mean(),
            "gave-roc-auc": _share(margins > 0) + _share(margins == 0) / 2,
            "tie-split": one_by_one[ranked == 1].mean(),
            "trapezoids": trapezoid(precision, recall),
        }
    }
