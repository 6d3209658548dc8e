from itertools import combinations, permutations, product

import numpy as np
from scipy import stats


def _listed(n, k, rule):
    if rule == "repeats":
        return len(list(product(range(n), repeat=k)))
    return len(list((combinations if rule == "combinations" else permutations)(range(n), k)))


def count_selections(sizes, picks, rule):
    first, second = (_listed(int(n), int(k), rule) for n, k in zip(sizes, picks, strict=True))
    return {"first": first, "total": first * second}


def count_selections_mistakes(sizes, picks, rule):
    pools = [(int(n), int(k)) for n, k in zip(sizes, picks, strict=True)]
    return {
        "first": {
            "counted-orders": _listed(*pools[0], "permutations"),
            "ignored-order": _listed(*pools[0], "combinations"),
            "allowed-repeats": _listed(*pools[0], "repeats"),
            "barred-repeats": _listed(*pools[0], "permutations"),
        },
        "total": {"added-pools": sum(_listed(*pool, rule) for pool in pools)},
    }


def draws_without_replacement(total, marked, drawn, k, or_more):
    counts = [sum(item < marked for item in sample) for sample in combinations(range(total), drawn)]
    hits = [count >= k if or_more else count == k for count in counts]
    return {"samples": len(counts), "chance": np.mean(hits)}


def draws_without_replacement_mistakes(total, marked, drawn, k, or_more):
    share = marked / total
    tops = [marked - i for i in range(k)] + [total - marked - i for i in range(drawn - k)]
    return {
        "samples": {"counted-orders": _listed(total, drawn, "permutations")},
        "chance": {
            "with-replacement": stats.binom.sf(k - 1, drawn, share)
            if or_more
            else stats.binom.pmf(k, drawn, share),
            "one-order": np.prod([top / (total - i) for i, top in enumerate(tops)]),
            "exactly": stats.hypergeom.pmf(k, total, marked, drawn),
        },
    }


def _occupancy(n, slots):
    """The distribution of the number of occupied slots, found by placing one item at a time."""
    taken = np.arange(slots + 1) / slots
    step = np.diag(taken) + np.diag(1 - taken[:-1], 1)
    return np.linalg.matrix_power(step, n)[0]


def at_least_one(n, p=None, slots=None):
    return {"chance": stats.binom.sf(0, n, p) if p else _occupancy(n, slots)[:n].sum()}


def at_least_one_mistakes(n, p=None, slots=None):
    if p:
        none, not_all = stats.binom.cdf([0, n - 1], n, p)
        return {"chance": {"added": n * p, "complement": none, "not-all": not_all}}
    return {
        "chance": {
            "added": n * (n - 1) / 2 / slots,
            "complement": _occupancy(n, slots)[n],
            "one-item": stats.binom.sf(0, n - 1, 1 / slots),
        }
    }


def conditional_by_counting(sides, face, total, asked):
    reaching = sum(face + other >= total for other in range(1, sides + 1))
    if asked == "first":
        return {"outcomes": sides, "chance": reaching / sides}
    # Inclusion and exclusion: the double belongs to both dice.
    outcomes = sides**2 - (sides - 1) ** 2
    double = 1 if 2 * face >= total else 0
    return {"outcomes": outcomes, "chance": (2 * reaching - double) / outcomes}


def conditional_by_counting_mistakes(sides, face, total, asked):
    right = conditional_by_counting(sides, face, total, asked)
    other = conditional_by_counting(sides, face, total, "first" if asked == "either" else "either")
    return {
        "outcomes": {"double-counted": sides + sides, "other-question": other["outcomes"]},
        "chance": {
            "other-question": other["chance"],
            "joint": right["chance"] * right["outcomes"] / sides**2,
        },
    }


def expectation_variance(values, chances, a, b):
    def variance(of):
        return float(np.cov(of, aweights=chances, ddof=0))

    return {
        "mean": np.average(values, weights=chances),
        "variance": variance(values),
        "scaled": variance([a * value + b for value in values]),
    }


def expectation_variance_mistakes(values, chances, a, b):
    right = expectation_variance(values, chances, a, b)
    mean_square = np.average(np.square(values), weights=chances)
    return {
        "mean": {"unweighted": np.mean(values)},
        "variance": {
            "mean-square": mean_square,
            "mean-not-squared": mean_square - right["mean"],
            "standard-deviation": np.sqrt(right["variance"]),
        },
        "scaled": {"factor-not-squared": a * right["variance"], "added-shift": right["scaled"] + b},
    }


def linearity_of_expectation(n, slots, count):
    if count == "pairs":
        loads = np.arange(n + 1)
        per_slot = stats.binom.pmf(loads, n, 1 / slots) @ (loads * (loads - 1) / 2)
        return {"chance": np.eye(slots).mean(), "expected": slots * per_slot}
    occupied = _occupancy(n, slots) @ np.arange(slots + 1)
    expected = occupied if count == "occupied" else slots - occupied
    return {"chance": expected / slots, "expected": expected}


def linearity_of_expectation_mistakes(n, slots, count):
    right = linearity_of_expectation(n, slots, count)
    return {
        "chance": {
            "named-slot": slots**-2,
            "opposite": 1 - right["chance"],
            "no-sharing": (n if count == "occupied" else slots - n) / slots,
        },
        "expected": {
            "ordered-pairs": n * (n - 1) / slots,
            "items": n * right["chance"],
            "opposite": slots - right["expected"],
        },
    }


def variance_of_sum(sd_x, sd_y, rho, a, b):
    # Four equally likely outcomes that have these standard deviations and this correlation.
    u, v = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
    x, y = sd_x * u, sd_y * (rho * u + np.sqrt(1 - rho**2) * v)
    return {"covariance": np.cov(x, y, ddof=0)[0, 1], "variance": np.var(a * x + b * y)}


def variance_of_sum_mistakes(sd_x, sd_y, rho, a, b):
    def variance(correlation):
        return variance_of_sum(sd_x, sd_y, correlation, a, b)["variance"]

    return {
        "covariance": {"used-variances": rho * (sd_x * sd_y) ** 2},
        "variance": {
            "no-covariance": variance(0),
            "dropped-two": variance(rho / 2),
            "subtracted-variance": variance(rho) - 2 * (b * sd_y) ** 2,
            "cross-sign": variance(-rho),
        },
    }


def binomial_probability(n, p, k, event):
    tail = stats.binom.sf(k - 1, n, p) if event == "at least" else stats.binom.cdf(k, n, p)
    return {"exact": stats.binom.pmf(k, n, p), "tail": tail}


def binomial_probability_mistakes(n, p, k, event):
    strict = stats.binom.sf(k, n, p) if event == "at least" else stats.binom.cdf(k - 1, n, p)
    return {
        "exact": {
            "no-coefficient": p**k * (1 - p) ** (n - k),
            "no-failures": _listed(n, k, "combinations") * p**k,
            "swapped": stats.binom.pmf(k, n, 1 - p),
        },
        "tail": {
            "left-out-k": strict,
            "other-tail": 1 - binomial_probability(n, p, k, event)["tail"],
        },
    }


def poisson_and_waiting(average, stated_as, minutes, k):
    gap = average if stated_as == "gap" else 60 / average
    # Exactly k events means that the k-th has arrived and the next has not.
    kth, following = stats.gamma.cdf(minutes, [k, k + 1], scale=gap)
    return {
        "mean": minutes / gap,
        "exact": kth - following,
        "wait": stats.expon.sf(minutes, scale=gap),
    }


def poisson_and_waiting_mistakes(average, stated_as, minutes, k):
    right = poisson_and_waiting(average, stated_as, minutes, k)
    return {
        "mean": {"not-rescaled": average, "gap-as-rate": average * minutes},
        "exact": {"no-factorial": right["wait"] * right["mean"] ** k},
        "wait": {"shorter-wait": stats.poisson.sf(0, right["mean"])},
    }


def normal_probability(mu, sd, n, x):
    error = np.linalg.norm(np.full(n, sd / n))
    chance = stats.norm.sf(n * x, loc=n * mu, scale=np.sqrt(n * sd**2))  # by way of the sum
    return {"error": error, "z": stats.norm.isf(chance), "chance": chance}


def normal_probability_mistakes(mu, sd, n, x):
    error = sd / n**0.5
    return {
        "error": {"divided-by-n": sd / n, "one-draw": sd},
        "z": {"flipped": (mu - x) / error},
        "chance": {"wrong-tail": stats.norm.cdf(x, mu, error)},
    }


def uniform_order_statistics(n, length, x, k):
    return {
        "largest": stats.beta.cdf(x, n, 1, scale=length),
        "smallest": stats.beta.sf(x, 1, n, scale=length),
        "mean": stats.beta.mean(k, n + 1 - k, scale=length),
    }


def uniform_order_statistics_mistakes(n, length, x, k):
    return {
        "largest": {
            "smallest-instead": stats.beta.cdf(x, 1, n, scale=length),
            "one-value": x / length,
        },
        "smallest": {"largest-instead": stats.beta.sf(x, n, 1, scale=length)},
        "mean": {
            "n-gaps": length / n * k,
            "from-the-top": stats.beta.mean(n + 1 - k, k, scale=length),
        },
    }


def _flips_until(pattern, chances, miss_leads_to=None):
    """Solves the absorbing chain whose state is the length of the pattern matched so far."""
    moves = np.zeros((len(pattern), len(pattern) + 1))
    for state, side in product(range(len(pattern)), "HT"):
        seen = pattern[:state] + side
        matched = max(size for size in range(state + 2) if seen.endswith(pattern[:size]))
        if state and matched <= state and miss_leads_to is not None:
            matched = miss_leads_to
        moves[state, matched] += chances[side]
    return np.linalg.solve(np.eye(len(pattern)) - moves[:, :-1], np.ones(len(pattern)))[0]


def expected_wait(heads, out_of, pattern):
    chances = {"H": heads / out_of, "T": 1 - heads / out_of}
    return {"first": _flips_until(pattern[0], chances), "wait": _flips_until(pattern, chances)}


def expected_wait_mistakes(heads, out_of, pattern):
    chances = {"H": heads / out_of, "T": 1 - heads / out_of}
    return {
        "first": {"failures-only": stats.nbinom.mean(1, chances[pattern[0]])},
        "wait": {
            "one-over-chance": 1 / chances[pattern[0]] ** 2,
            "no-restart": _flips_until(pattern, chances, miss_leads_to=1),
            "restarted": _flips_until(pattern, chances, miss_leads_to=0),
        },
    }
