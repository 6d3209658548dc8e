import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, log_softmax, softmax
from scipy.stats import bernoulli, entropy
from sklearn.linear_model._sgd_fast import Hinge
from sklearn.metrics import hinge_loss, log_loss

from tests.generators.differences import slope
from tests.generators.printed_working import first_wrong_line


def softmax_ce(logits, true_index):
    return {"probs": softmax(logits), "ce": -log_softmax(logits)[true_index]}


def hinge(y, score):
    per_example = [Hinge(1.0).py_loss(f, label) for label, f in zip(y, score, strict=True)]
    return {"per_example": per_example, "hinge": hinge_loss(y, score)}


def _loss_at_logit(z, y):
    return -bernoulli.logpmf(y, expit(z))


def bce(y, p):
    return {"bce": log_loss(y, p, labels=[0, 1])}


def cost_of_confidence(p):
    if_right, if_wrong = -bernoulli.logpmf([1, 0], p)
    return {"if_right": if_right, "if_wrong": if_wrong, "ratio": if_wrong / if_right}


def logit_for_probability(p, shift):
    z = brentq(lambda z: expit(z) - p, -20, 20)
    return {"logit": z, "moved": expit(z + shift)}


def bce_slope(z, y):
    return {"p": expit(z), "slope": slope(lambda z: _loss_at_logit(z, y), z)}


def uniform_baseline(classes, loss):
    baseline = entropy(np.ones(classes))
    return {"baseline": baseline, "beats": loss < baseline}


def logit_gap(logits, target_ratio):
    def ratio(first):
        probs = softmax([first, logits[1], 0.7, -2])  # the unseen logits may be anything
        return probs[0] / probs[1]

    return {"ratio": ratio(logits[0]), "needed": brentq(lambda z: ratio(z) - target_ratio, -20, 20)}


def softmax_temperature(logits, temperature, index):
    plain = softmax(logits)
    tempered = plain ** (1 / temperature)
    shape = "sharper" if entropy(tempered) < entropy(plain) else "flatter"
    return {"probability": tempered[index] / tempered.sum(), "shape": shape}


def cross_entropy_faulty_step(**givens):
    logits, true_index = givens["logits"], givens["true_index"]
    probs, ce = softmax_ce(logits, true_index).values()
    right = [np.exp(logits), np.exp(logits).sum(), probs[true_index], ce]
    return {"line": first_wrong_line("cross-entropy-faulty-step", givens, right), "value": ce}


def logistic_loss(y, score):
    return {
        "logistic": _loss_at_logit(score, y > 0),
        "slope": slope(lambda margin: _loss_at_logit(margin, 1), y * score),
        "hinge": Hinge(1.0).py_loss(score, y),
    }
