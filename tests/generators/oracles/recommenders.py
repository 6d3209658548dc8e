import math
from fractions import Fraction
from statistics import fmean

import numpy as np
from scipy.optimize import brentq
from scipy.spatial import distance
from sklearn.metrics import average_precision_score

from tests.generators.differences import slope

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def with_gaps(ratings):
    return np.where(np.equal(ratings, 0), np.nan, ratings)


def baseline_rating(ratings, user, item):
    table = with_gaps(ratings)
    mean = np.nanmean(table)
    items = np.nanmean(table - mean, axis=0)
    users = np.nanmean(table - mean - items, axis=1)
    return {
        "mean": mean,
        "item_bias": items[item - 1],
        "user_bias": users[user - 1],
        "prediction": (mean + np.add.outer(users, items))[user - 1, item - 1],
    }


def baseline_rating_mistakes(ratings, user, item):
    table = with_gaps(ratings)
    return {
        "mean": {"gaps-as-zeros": np.mean(ratings)},
        "item_bias": {"item-mean": np.nanmean(table[:, item - 1])},
        "user_bias": {"item-biases-kept": np.nanmean(table[user - 1] - np.nanmean(table))},
    }


def audiences(a, b, both):
    users = np.arange(a + b)
    return users < a, (a - both <= users) & (users < a - both + b)


def co_occurrence_similarity(a, b, both):
    first, second = audiences(a, b, both)
    return {
        "jaccard": 1 - distance.jaccard(first, second),
        "cosine": 1 - distance.cosine(first.astype(float), second.astype(float)),
    }


def co_occurrence_similarity_mistakes(a, b, both):
    return {"jaccard": {"overlap-twice": both / (a + b)}, "cosine": {"no-root": both / a / b}}


def signed_average(values, similarities):
    return np.average(np.sign(similarities) * values, weights=np.abs(similarities))


def neighbour_rating(user_mean, similarities, ratings, means):
    offset = signed_average(np.subtract(ratings, means), similarities)
    return {"offset": offset, "prediction": user_mean + offset}


def neighbour_rating_mistakes(user_mean, similarities, ratings, means):
    centred = np.subtract(ratings, means)
    return {
        "offset": {
            "raw-ratings": signed_average(ratings, similarities),
            "signed-total": np.average(centred, weights=similarities),
        },
        "prediction": {"offset-only": signed_average(centred, similarities)},
    }


def factor_sgd_step(p, q, r, eta, penalty):
    def loss(p):
        return (r - np.dot(p, q)) ** 2 / 2 + penalty * (np.dot(p, p) + np.dot(q, q)) / 2

    gradient = [slope(lambda t, axis=axis: loss(p + t * axis), 0) for axis in np.eye(len(p))]
    return {"error": r - np.dot(p, q), "new_p": p - eta * np.array(gradient)}


def factor_sgd_step_mistakes(p, q, r, eta, penalty):
    right = factor_sgd_step(p, q, r, eta, penalty)
    return {
        "error": {"reversed": np.dot(p, q) - r},
        "new_p": {
            "own-factors": factor_sgd_step(p, q, np.dot(p, q), eta, penalty)["new_p"]
            + eta * right["error"] * np.array(p),
            "penalty-sign": factor_sgd_step(p, q, r, eta, -penalty)["new_p"],
            "uphill": factor_sgd_step(p, q, r, -eta, penalty)["new_p"],
        },
    }


def precision_per_hit(row):
    return average_precision_score(row, -np.arange(len(row))) if any(row) else 0


def mean_average_precision(hits, relevant):
    ap = [
        precision_per_hit(row) * sum(row) / min(count, len(row))
        for row, count in zip(hits, relevant, strict=True)
    ]
    return {"ap": ap, "map": fmean(ap)}


def mean_average_precision_mistakes(hits, relevant):
    per_hit = np.array([precision_per_hit(row) for row in hits])
    totals = per_hit * np.sum(hits, axis=1)
    return {
        "ap": {
            "divided-by-hits": per_hit,
            "every-rank": [fmean(fmean(row[: i + 1]) for i in range(len(row))) for row in hits],
            "divided-by-relevant": totals / relevant,
        },
        "map": {"summed": sum(totals / np.minimum(relevant, len(hits[0])))},
    }


def adverts_in_order(bids, clicks):
    return sorted(range(len(bids)), key=lambda i: bids[i] * clicks[i], reverse=True)


def expected_value_ranking(bids, clicks):
    winner, *rivals = adverts_in_order(bids, clicks)

    def lead(bid):
        return min(bid * clicks[winner] - bids[i] * clicks[i] for i in rivals)

    return {"winner": LETTERS[winner], "price": brentq(lead, 0, bids[winner])}


def expected_value_ranking_mistakes(bids, clicks):
    winner, second, *_ = adverts_in_order(bids, clicks)
    return {
        "winner": {"highest-bid": LETTERS[bids.index(max(bids))]},
        "price": {
            "runner-up-bid": bids[second],
            "own-bid": bids[winner],
            "per-impression": bids[second] * clicks[second],
        },
    }


def unbiased_weights(old, new):
    """Finds the weights that make each action count as often as the new policy would take it."""
    return np.linalg.solve(np.diag(old), new)


def inverse_propensity(rewards, old, new):
    weights = unbiased_weights(old, new)
    return {"weights": weights, "estimate": np.dot(weights, rewards) / len(rewards)}


def inverse_propensity_mistakes(rewards, old, new):
    return {
        "weights": {"inverted": np.divide(old, new), "no-new-policy": np.divide(1, old)},
        "estimate": {
            "self-normalised": np.average(rewards, weights=unbiased_weights(old, new)),
            "unweighted": fmean(rewards),
        },
    }


def hoeffding_bonuses(pulls):
    """Finds each u at which Hoeffding's bound, exp(−2nu²), falls to t⁻⁴."""
    level = sum(pulls) ** -4
    return np.array([brentq(lambda u, n=n: math.exp(-2 * n * u**2) - level, 0, 20) for n in pulls])


def greedy_chances(means, epsilon, explored):
    """Adds up every branch of the policy, and returns the best arm's chance and another's."""
    best, epsilon = means.index(max(means)), Fraction(str(epsilon))
    branches = [(best, 1 - epsilon), *((arm, epsilon / len(explored)) for arm in explored)]
    other = 1 if best == 0 else 0
    return {
        name: float(sum(chance for arm, chance in branches if arm == wanted))
        for name, wanted in (("best", best), ("other", other))
    }


def bandit_choice(means, pulls, epsilon=None):
    if epsilon is not None:
        return greedy_chances(means, epsilon, range(len(means)))
    indices = means + hoeffding_bonuses(pulls)
    return {"indices": indices, "arm": LETTERS[indices.argmax()]}


def bandit_choice_mistakes(means, pulls, epsilon=None):
    if epsilon is not None:
        others = [arm for arm, mean in enumerate(means) if mean < max(means)]
        chances = greedy_chances(means, epsilon, others)
        return {
            "other": {"best-excluded": chances["other"]},
            "best": {"exploit-only": chances["best"]},
        }
    bonuses = hoeffding_bonuses(pulls)
    return {
        "indices": {
            "bonus-only": bonuses,
            "no-root": means + bonuses**2,
            "pulls-outside-root": means + bonuses / np.sqrt(pulls),
        },
        "arm": {"greedy": LETTERS[means.index(max(means))]},
    }
