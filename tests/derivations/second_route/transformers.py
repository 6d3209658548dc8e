import numpy as np

from tests.derivations.second_route.numerics import Outcomes, root, skewed

MISTAKES = {
    "why-scale-scores": [
        ("flipped sign", 1, "-d"),
        ("dropped factor", 1, "1"),
        ("flipped sign", 2, "c = -sqrt(d)"),
        ("dropped factor", 2, "d/c = 1"),
    ],
}


def why_scale_scores(rng):
    d = 3
    outcomes = Outcomes(*(skewed(rng, mean=0, variance=1) for _ in range(2 * d)))
    q, k = np.split(outcomes.values, 2)
    score = np.sum(q * k, axis=0)
    variance, c = outcomes.var(score), root(lambda c: 1 - outcomes.var(score / c), 0.1, 10)
    return {
        "sum_i Var(q_i k_i)": (sum(map(outcomes.var, q * k)), variance),
        "sum_i E[q_i^2] E[k_i^2]": (outcomes.mean(q**2) @ outcomes.mean(k**2), variance),
        "d": (d, variance),
        "d/c^2 = 1": (d / c**2, 1),
        "c = sqrt(d)": (c, np.sqrt(d)),
    }
