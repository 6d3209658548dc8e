import numpy as np
from scipy.optimize import brentq
from scipy.special import entr, expit, log_softmax, softmax
from scipy.stats import bernoulli, entropy
from sklearn.linear_model._sgd_fast import Hinge

from tests.generators.differences import slope
from tests.generators.printed_working import first_wrong_line


def _in_other_bases(natural_log):
    return {"log10": natural_log / np.log(10), "log2": natural_log / np.log(2)}


def softmax_ce(logits, true_index):
    return {"probs": softmax(logits), "ce": -log_softmax(logits)[true_index]}


def softmax_ce_mistakes(logits, true_index):
    z = np.array(logits)
    powers, losses = np.exp(z), -log_softmax(z)
    without_zeros = np.where(z == 0, 0, powers)
    ce = losses[true_index]
    return {
        "probs": {
            "raw-logits": z / z.sum(),
            "sigmoid": expit(z),
            "not-normalised": powers,
            "exp-zero": without_zeros / without_zeros.sum(),
        },
        "ce": {
            **_in_other_bases(ce),
            "largest-probability": losses.min(),
            "divided-by-classes": ce / len(z),
            "every-class": losses.sum(),
            "lost-minus": -ce,
        },
    }


def hinge(y, score):
    per_example = [Hinge(1.0).py_loss(f, label) for label, f in zip(y, score, strict=True)]
    return {"per_example": per_example, "hinge": np.mean(per_example)}


def hinge_mistakes(y, score):
    margins = np.multiply(y, score)
    losses = (1 - margins).clip(0)
    each = {
        "not-clamped": 1 - margins,
        "errors-only": np.where(margins < 0, losses, 0),
        "labels-ignored": (1 - np.array(score)).clip(0),
        "no-margin": (-margins).clip(0),
        "squared": losses**2,
    }
    means = {slip: values.mean() for slip, values in each.items()}
    return {
        "per_example": each,
        "hinge": {**means, "summed": losses.sum(), "zeros-left-out": losses[losses > 0].mean()},
    }


def _loss_at_logit(z, y):
    return -bernoulli.logpmf(y, expit(z))


def bce(y, p):
    return {"bce": -bernoulli.logpmf(y, p).mean()}


def bce_mistakes(y, p):
    positive = np.equal(y, 1)
    if_one, if_zero = -np.log(p), -np.log(np.subtract(1, p))
    losses = np.where(positive, if_one, if_zero)
    return {
        "bce": {
            **_in_other_bases(losses.mean()),
            "p-for-negatives": if_one.mean(),
            "summed": losses.sum(),
            "negatives-skipped": if_one[positive].sum() / len(y),
            "labels-swapped": np.where(positive, if_zero, if_one).mean(),
            "lost-minus": -losses.mean(),
        }
    }


def cost_of_confidence(p):
    if_right, if_wrong = -bernoulli.logpmf([1, 0], p)
    return {"if_right": if_right, "if_wrong": if_wrong, "ratio": if_wrong / if_right}


def cost_of_confidence_mistakes(p):
    if_right, if_wrong = -np.log([p, 1 - p])
    return {
        "if_right": {**_in_other_bases(if_right), "swapped": if_wrong, "free": 0},
        "if_wrong": {**_in_other_bases(if_wrong), "swapped": if_right, "no-log": p},
        "ratio": {"odds": p / (1 - p), "inverted": if_right / if_wrong},
    }


def logit_for_probability(p, shift):
    z = brentq(lambda z: expit(z) - p, -20, 20)
    return {"logit": z, "moved": expit(z + shift)}


def logit_for_probability_mistakes(p, shift):
    z = np.log(p / (1 - p))
    return {
        "logit": {
            **_in_other_bases(z),
            "log-p": np.log(p),
            "odds": p / (1 - p),
            "odds-inverted": np.log((1 - p) / p),
            "forwards": expit(p),
        },
        "moved": {
            "scaled-p": p * np.exp(shift),
            "wrong-way": expit(z - shift),
            "complement": 1 - expit(z + shift),
        },
    }


def bce_slope(z, y):
    return {"p": expit(z), "slope": slope(lambda z: _loss_at_logit(z, y), z)}


def bce_slope_mistakes(z, y):
    p = expit(z)
    return {
        "p": {"lost-minus": 1 - p},
        "slope": {
            "reversed": y - p,
            "by-probability": -1 / p if y == 1 else 1 / (1 - p),
            "sigmoid-slope-kept": (p - y) * p * (1 - p),
            "logit-for-p": z - y,
        },
    }


def uniform_baseline(classes, loss):
    baseline = entropy(np.ones(classes))
    return {"baseline": baseline, "beats": loss < baseline}


def uniform_baseline_mistakes(classes, loss):
    p = 1 / classes
    return {
        "baseline": {
            **_in_other_bases(-np.log(p)),
            "no-log": p,
            "lost-minus": np.log(p),
            "divided-by-classes": -p * np.log(p),
        }
    }


def logit_gap(logits, target_ratio):
    def ratio(first):
        probs = softmax([first, logits[1], 0.7, -2])  # the unseen logits may be anything
        return probs[0] / probs[1]

    return {"ratio": ratio(logits[0]), "needed": brentq(lambda z: ratio(z) - target_ratio, -20, 20)}


def logit_gap_mistakes(logits, target_ratio):
    first, second = logits
    return {
        "ratio": {
            "logit-ratio": np.divide(first, second),
            "gap": first - second,
            "inverted": np.exp(second) / np.exp(first),
            "share": softmax(logits)[0],
        },
        "needed": {
            "gap-only": np.log(target_ratio),
            "log10": second + np.log10(target_ratio),
            "scaled": second * target_ratio,
        },
    }


def softmax_temperature(logits, temperature, index):
    plain = softmax(logits)
    tempered = plain ** (1 / temperature)
    tempered /= tempered.sum()
    shape = "sharper" if entr(tempered).sum() < entr(plain).sum() else "flatter"
    return {"probability": tempered[index], "shape": shape}


def softmax_temperature_mistakes(logits, temperature, index):
    untempered = softmax(logits)[index]
    return {
        "probability": {
            "multiplied": softmax(np.multiply(logits, temperature))[index],
            "ignored": untempered,
            "divided-afterwards": untempered / temperature,
        },
        "shape": {"backwards": "flatter" if temperature < 1 else "sharper"},
    }


def cross_entropy_faulty_step(**givens):
    logits, true_index = givens["logits"], givens["true_index"]
    probs, ce = softmax_ce(logits, true_index).values()
    right = [np.exp(logits), np.exp(logits).sum(), probs[true_index], ce]
    return {"line": first_wrong_line("cross-entropy-faulty-step", givens, right), "value": ce}


def cross_entropy_faulty_step_mistakes(logits, true_index, slip):
    z = np.array(logits)
    powers = np.exp(z)
    own, total = powers[true_index], powers.sum()
    p = own / total
    without_zeros = np.where(z == 0, 0, powers)
    wrong, faulty_loss = {
        "exp-zero": (1, -np.log(without_zeros[true_index] / without_zeros.sum())),
        "sign-dropped": (1, -log_softmax(abs(z))[true_index]),
        "true-class-left-out": (2, -np.log(own / (total - own))),
        "logits-summed": (2, -np.log(own / z.sum())),
        "largest-class": (3, -np.log(powers.max() / total)),
        "log10": (4, -np.log10(p)),
        "complement": (4, -np.log(1 - p)),
    }[slip]
    lines = {f"{'sound' if n < wrong else 'later'}-line-{n}": str(n) for n in range(1, 5)}
    return {"line": lines, "value": {"slip-kept": faulty_loss, **_in_other_bases(-np.log(p))}}


def logistic_loss(y, score):
    return {
        "logistic": _loss_at_logit(score, y > 0),
        "slope": slope(lambda margin: _loss_at_logit(margin, 1), y * score),
        "hinge": Hinge(1.0).py_loss(score, y),
    }


def logistic_loss_mistakes(y, score):
    m = y * score
    return {
        "logistic": {
            **_in_other_bases(np.log1p(np.exp(-m))),
            "exponent-sign": np.log1p(np.exp(m)),
            "slope-size": 1 / (1 + np.exp(m)),
            "exponential": np.exp(-m),
        },
        "slope": {"lost-minus": 1 / (1 + np.exp(m)), "exponent-sign": -1 / (1 + np.exp(-m))},
        "hinge": {"label-ignored": max(0, 1 - score), "not-clamped": 1 - m},
    }
