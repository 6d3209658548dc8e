import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
from scipy.special import softmax
from scipy.stats import bernoulli, norm


def _word_shares(counts, alpha):
    """Smoothing imagines α more sightings of every word."""
    sightings = [count + Fraction(alpha) for count in counts]
    return [seen / sum(sightings) for seen in sightings]


def naive_bayes(vocabulary, classes, counts, documents, alpha, message_counts):
    message = np.repeat(range(len(vocabulary)), message_counts)
    scores = []
    for row, own in zip(counts, documents, strict=True):
        shares = _word_shares(row, alpha)
        scores.append(Fraction(own, sum(documents)) * math.prod(shares[word] for word in message))
    return {"scores": list(map(float, scores)), "posterior": float(scores[0] / sum(scores))}


def _first_share(scores):
    """NaN, which agrees with no answer, when both scores are 0."""
    return scores[0] / sum(scores) if sum(scores) else math.nan


def naive_bayes_mistakes(vocabulary, classes, counts, documents, alpha, message_counts):
    counts, priors = np.array(counts), np.divide(documents, sum(documents))
    words, added = counts.sum(axis=1, keepdims=True), alpha * len(vocabulary)
    smoothed = (counts + alpha) / (words + added)

    def score(likelihoods, repeats=message_counts):
        return priors * np.prod(likelihoods**repeats, axis=1)

    scores = {
        "added-likelihoods": priors * (smoothed @ message_counts),
        "alpha-once": score((counts + alpha) / (words + alpha)),
        "documents-for-words": score((counts + alpha) / (np.vstack(documents) + added)),
        "no-priors": score(smoothed) / priors,
        "no-vocabulary": score((counts + alpha) / words),
        "not-smoothed": score(counts / words),
        "repeat-ignored": score(smoothed, np.minimum(message_counts, 1)),
    }
    return {
        "scores": scores,
        "posterior": {
            **{slip: _first_share(pair) for slip, pair in scores.items()},
            "not-normalised": score(smoothed)[0],
            "other-class": _first_share(score(smoothed)[::-1]),
        },
    }


def bayes_rule(prior, if_true, if_false):
    # Count heads in a population in which every group is a whole number of people.
    true = round(prior * 10**6)
    true_seen, false_seen = round(true * if_true), round((10**6 - true) * if_false)
    seen = true_seen + false_seen
    return {"evidence": seen / 10**6, "posterior": true_seen / seen}


def _posterior_slips(likelihoods, prior):
    scores = np.multiply(likelihoods, [prior, 1 - prior])
    return {
        "no-priors": _first_share(likelihoods),
        "not-normalised": scores[0],
        "other-class": _first_share(scores[::-1]),
    }


def bayes_rule_mistakes(prior, if_true, if_false):
    return {
        "evidence": {
            "no-complement": prior * if_true + if_false,
            "not-weighted": if_true + if_false,
            "one-route": prior * if_true,
        },
        "posterior": {**_posterior_slips([if_true, if_false], prior), "reversed": if_true},
    }


def smoothed_likelihoods(vocabulary, counts, documents, alpha):
    return {
        "prior": documents[0] / sum(documents),
        "likelihoods": list(map(float, _word_shares(counts, alpha))),
    }


def smoothed_likelihoods_mistakes(vocabulary, counts, documents, alpha):
    tops, words = np.add(counts, alpha), sum(counts)
    return {
        "prior": {"odds": documents[0] / documents[1]},
        "likelihoods": {
            "alpha-once": tops / (words + alpha),
            "alpha-per-class": tops / (words + 2 * alpha),
            "documents-for-words": tops / (documents[0] + alpha * len(vocabulary)),
            "no-vocabulary": tops / words,
            "not-smoothed": np.divide(counts, words),
        },
    }


def naive_bayes_log_odds(prior, first, second):
    a = math.prod(map(Fraction, [prior, *first]))
    b = math.prod(map(Fraction, [1 - prior, *second]))
    return {
        "log_scores": [math.log(a), math.log(b)],
        "log_odds": math.log(a / b),
        "posterior": float(a / (a + b)),
    }


def naive_bayes_log_odds_mistakes(prior, first, second):
    priors, likelihoods = np.array([prior, 1 - prior]), np.prod([first, second], axis=1)
    scores = priors * likelihoods
    logs, odds = np.log(scores), scores[0] / scores[1]
    return {
        "log_scores": {
            "log10": np.log10(scores),
            "negated": -logs,
            "no-priors": np.log(likelihoods),
            "prior-not-logged": priors + np.log(likelihoods),
        },
        "log_odds": {"divided": logs[0] / logs[1], "odds": odds, "reversed": logs[1] - logs[0]},
        "posterior": {
            "logs-normalised": _first_share(logs),
            "odds": odds,
            "other-class": _first_share(scores[::-1]),
        },
    }


def likelihood_underflow(factor, count):
    product = Decimal(str(factor)) ** count
    return {
        "ln_product": float(product.ln()),
        "log10_product": float(product.log10()),
        "underflows": math.prod([factor] * count) == 0,
    }


def likelihood_underflow_mistakes(factor, count):
    return {
        "ln_product": {
            "log-of-sum": math.log(count * factor),
            "log10": count * math.log10(factor),
            "one-word": math.log(factor),
        },
        "log10_product": {"natural": count * math.log(factor), "one-word": math.log10(factor)},
    }


def _from_log_likelihoods(logs, prior):
    return {"likelihoods": np.exp(logs), "posterior": softmax(logs + np.log([prior, 1 - prior]))[0]}


def bernoulli_naive_bayes(prior, first, second, present):
    return _from_log_likelihoods(bernoulli.logpmf(present, [first, second]).sum(axis=1), prior)


def bernoulli_naive_bayes_mistakes(prior, first, second, present):
    yes = np.array([first, second])
    factors = np.where(present, yes, 1 - yes)
    return {
        "likelihoods": {
            "absent-ignored": np.where(present, yes, 1).prod(axis=1),
            "added": factors.sum(axis=1),
            "all-present": yes.prod(axis=1),
        },
        "posterior": _posterior_slips(factors.prod(axis=1), prior),
    }


def gaussian_naive_bayes(x, means, variances, prior):
    return _from_log_likelihoods(norm.logpdf(x, means, np.sqrt(variances)), prior)


def gaussian_naive_bayes_mistakes(x, means, variances, prior):
    squares, variances = np.subtract(x, means) ** 2, np.array(variances)
    bump, normaliser = np.exp(-squares / (2 * variances)), np.sqrt(2 * np.pi * variances)
    return {
        "likelihoods": {
            "no-half": np.exp(-squares / variances) / normaliser,
            "no-normaliser": bump,
            "no-root": bump / normaliser**2,
            "variance-as-sigma": np.exp(-squares / (2 * variances**2))
            / (variances * np.sqrt(2 * np.pi)),
        },
        "posterior": _posterior_slips(bump / normaliser, prior),
    }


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


def naive_bayes_parameters_mistakes(features, classes):
    return {
        "joint": {"naive": features, "no-minus-one": 2**features, "squared": features**2},
        "naive": {"both-values": 2 * features, "minus-one": features - 1},
        "total": {"every-prior": classes * features + classes, "no-priors": classes * features},
    }
