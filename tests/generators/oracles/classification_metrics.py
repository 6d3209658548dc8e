import numpy as np
from scipy.stats import hmean, rankdata
from sklearn import metrics
from sklearn.metrics import roc_auc_score


def roc_auc(scores, labels):
    positives = sum(labels)
    mann_whitney_u = rankdata(scores) @ labels - positives * (positives + 1) / 2
    return {"winning_pairs": mann_whitney_u, "roc_auc": roc_auc_score(labels, scores)}


def _cases(tp, fp, fn, tn):
    """The truth and the prediction for every case, one by one."""
    counts = [tp, fp, fn, tn]
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)


def _rates(truth, said):
    truth, said = np.asarray(truth), np.asarray(said)
    precision, recall = truth[said == 1].mean(), said[truth == 1].mean()
    return {
        "accuracy": np.mean(truth == said),
        "precision": precision,
        "recall": recall,
        "f1": 2 / (1 / precision + 1 / recall) if recall else 0,
    }


def confusion_metrics(tp, fp, fn, tn):
    truth, said = _cases(tp, fp, fn, tn)
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(truth, said)
    accuracy = np.mean(truth == said)
    return {"accuracy": accuracy, "precision": precision[1], "recall": recall[1], "f1": f1[1]}


def confusion_from_story(total, positives, flagged, caught):
    queue = np.arange(total)
    first_flag = positives - caught
    truth, said = queue < positives, (first_flag <= queue) & (queue < first_flag + flagged)
    return {"tn": np.sum(~truth & ~said), **_rates(truth, said)}


def negative_rates(tp, fp, fn, tn):
    truth, said = _cases(tp, fp, fn, tn)
    flipped = _rates(1 - truth, 1 - said)
    return {
        "fpr": said[truth == 0].mean(),
        "specificity": flipped["recall"],
        "npv": flipped["precision"],
        "balanced_accuracy": np.average(truth == said, weights=1 / np.bincount(truth)[truth]),
    }


def trivial_baselines(total, positives, model_accuracy):
    truth = np.arange(total) < positives
    accuracy = np.mean(truth == 0)
    f1 = _rates(truth, np.ones(total))["f1"]
    return {"accuracy": accuracy, "beats": model_accuracy > accuracy, "f1": f1}


def f_beta(precision, recall, beta):
    pair = np.array([precision, recall])
    return {"f1": hmean(pair), "f_beta": 1 / np.average(1 / pair, weights=[1, beta**2])}


def mcc(tp, fp, fn, tn):
    return {"mcc": np.corrcoef(*_cases(tp, fp, fn, tn))[0, 1]}


def macro_micro_f1(matrix):
    truth, said = (
        np.repeat(axis.ravel(), np.ravel(matrix)) for axis in np.indices(np.shape(matrix))
    )
    one_hot = np.eye(len(matrix))
    per_class = metrics.f1_score(truth, said, average=None)
    micro = _rates(one_hot[truth].ravel(), one_hot[said].ravel())["f1"]
    return {"per_class": per_class, "macro": per_class.mean(), "micro": micro}


def precision_at_base_rate(recall, fpr, base_rate, new_base_rate):
    def by_odds(prior):
        odds = prior / (1 - prior) * recall / fpr
        return odds / (1 + odds)

    return {"precision": by_odds(base_rate), "new_precision": by_odds(new_base_rate)}


def metrics_at_threshold(scores, labels, threshold):
    return _rates(labels, [score >= threshold for score in scores])


def threshold_for_recall(scores, labels, target):
    precision, recall, thresholds = metrics.precision_recall_curve(labels, scores)
    last = np.flatnonzero(recall >= target)[-1]
    return {"threshold": thresholds[last], "precision": precision[last]}


def best_f1_threshold(scores, labels):
    f1, threshold = max((metrics_at_threshold(scores, labels, t)["f1"], t) for t in scores)
    return {"threshold": threshold, "f1": f1}


def cheapest_threshold(thresholds, fp, fn, fp_cost, fn_cost):
    costs = [
        sum([fp_cost] * alarms + [fn_cost] * misses) for alarms, misses in zip(fp, fn, strict=True)
    ]
    return {"costs": costs, "threshold": thresholds[costs.index(min(costs))]}


def roc_curve(scores, labels, threshold):
    fpr, tpr, thresholds = metrics.roc_curve(labels, scores, drop_intermediate=False)
    last = np.flatnonzero(thresholds >= threshold)[-1]
    return {"point": [fpr[last], tpr[last]], "area": metrics.auc(fpr, tpr)}


def average_precision(scores, labels):
    return {"average_precision": metrics.average_precision_score(labels, scores)}
