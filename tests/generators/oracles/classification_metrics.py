from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score


def roc_auc(scores, labels):
    positives = sum(labels)
    mann_whitney_u = rankdata(scores) @ labels - positives * (positives + 1) / 2
    return {"winning_pairs": mann_whitney_u, "roc_auc": roc_auc_score(labels, scores)}
