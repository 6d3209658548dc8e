from tests.derivations.second_route.numerics import Outcomes, skewed

MISTAKES = {
    "variance-shortcut": [
        ("flipped sign", 1, "E[X^2] + E[X]^2"),
        ("dropped factor", 1, "E[X^2 - X E[X] + E[X]^2]"),
        ("dropped factor", 1, "E[X^2] - E[X]"),
    ],
}


def variance_shortcut(rng):
    outcomes = Outcomes(skewed(rng, mean=1.7, variance=2.3))
    (x,), mean = outcomes.values, outcomes.mean
    variance = mean((x - mean(x)) ** 2)
    return {
        "E[X^2 - 2 X E[X] + E[X]^2]": (mean(x**2 - 2 * x * mean(x) + mean(x) ** 2), variance),
        "E[X^2] - E[X]^2": (mean(x**2) - mean(x) ** 2, variance),
    }
