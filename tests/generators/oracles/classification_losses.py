from scipy.special import log_softmax, softmax
from sklearn.linear_model._sgd_fast import Hinge
from sklearn.metrics import hinge_loss


def softmax_ce(logits, true_index):
    return {"probs": softmax(logits), "ce": -log_softmax(logits)[true_index]}


def hinge(y, score):
    per_example = [Hinge(1.0).py_loss(f, label) for label, f in zip(y, score, strict=True)]
    return {"per_example": per_example, "hinge": hinge_loss(y, score)}
