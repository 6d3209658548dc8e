import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
from scipy.special import softmax
from scipy.stats import bernoulli, norm
from sklearn.naive_bayes import MultinomialNB


def naive_bayes(vocabulary, classes, counts, documents, alpha, message_counts):
    # Each class's words are shared evenly among its documents, so the model finds the priors too.
    rows = np.repeat(np.divide(counts, np.c_[documents]), documents, axis=0)
    model = MultinomialNB(alpha=alpha).fit(rows, np.repeat([0, 1], documents))
    log_scores = model.predict_joint_log_proba(np.array([message_counts]))[0]
    return {"scores": np.exp(log_scores), "posterior": softmax(log_scores)[0]}


def bayes_rule(prior, if_true, if_false):
    # Count heads in a population in which every group is a whole number of people.
    true = round(prior * 10**6)
    true_seen, false_seen = round(true * if_true), round((10**6 - true) * if_false)
    seen = true_seen + false_seen
    return {"evidence": seen / 10**6, "posterior": true_seen / seen}


def smoothed_likelihoods(vocabulary, counts, documents, alpha):
    rows = np.zeros((sum(documents), len(counts)))
    rows[0] = counts
    model = MultinomialNB(alpha=alpha).fit(rows, np.repeat([0, 1], documents))
    return {
        "prior": np.exp(model.class_log_prior_[0]),
        "likelihoods": np.exp(model.feature_log_prob_[0]),
    }


def naive_bayes_log_odds(prior, first, second):
    a = math.prod(map(Fraction, [prior, *first]))
    b = math.prod(map(Fraction, [1 - prior, *second]))
    return {
        "log_scores": [math.log(a), math.log(b)],
        "log_odds": math.log(a / b),
        "posterior": float(a / (a + b)),
    }


def likelihood_underflow(factor, count):
    product = Decimal(str(factor)) ** count
    return {
        "ln_product": float(product.ln()),
        "log10_product": float(product.log10()),
        "underflows": math.prod([factor] * count) == 0,
    }


def _from_log_likelihoods(logs, prior):
    return {"likelihoods": np.exp(logs), "posterior": softmax(logs + np.log([prior, 1 - prior]))[0]}


def bernoulli_naive_bayes(prior, first, second, present):
    return _from_log_likelihoods(bernoulli.logpmf(present, [first, second]).sum(axis=1), prior)


def gaussian_naive_bayes(x, means, variances, prior):
    return _from_log_likelihoods(norm.logpdf(x, means, np.sqrt(variances)), prior)


def naive_bayes_parameters(features, classes):
    def free(*shape):
        """The cells of a table that sums to 1, less the last."""
        return np.broadcast_to(0, shape).size - 1

    naive = sum(free(2) for _ in range(features))
    return {
        "joint": free(*[2] * features),
        "naive": naive,
        "total": free(classes) + sum([naive] * classes),
    }
