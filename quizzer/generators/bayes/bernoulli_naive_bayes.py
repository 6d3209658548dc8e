import numpy as np

from quizzer.generators.bayes.posterior import ask_posterior
from quizzer.generators.kit import (
    Dice,
    Givens,
    Labels,
    OpenProbability,
    Probabilities,
    Sheet,
    ToldAs,
    fill,
    indexed,
    same_length,
)


def draw(rng: Dice) -> Givens:
    return {
        "prior": rng.choice(rng.scenario.priors),
        "first": rng.decimals(3, 0.4, 0.9, without=[0.5]),
        "second": rng.decimals(3, 0.1, 0.4),
        "present": rng.labels(3, (0, 1)),
    }


def solve(
    sheet: Sheet,
    prior: OpenProbability,
    first: Probabilities,
    second: Probabilities,
    present: Labels,
) -> None:
    """`first` and `second` are each class's probabilities that the features are present."""
    same_length(first=first, second=second, present=present)
    sheet.keep_tiny_values()
    classes, chances = sheet.scenario.classes, np.array([first, second])
    features = sheet.scenario.features or [indexed("x", j + 1) for j in range(len(first))]
    factors = np.where(present, chances, 1 - chances)
    likelihoods = factors.prod(axis=1)

    sheet.say(sheet.scenario.setting, "A class's row gives P(yes | class) for each feature.")
    sheet.table(
        ["Class", "Prior", *features],
        [classes[0], prior, *first],
        [classes[1], 1 - prior, *second],
        ["New case", "", *("yes" if seen else "no" for seen in present)],
    )
    sheet.say("Use Bernoulli naive Bayes, with no further smoothing.")

    sheet.vector("likelihoods", f"P(case | {classes[0]}), then P(case | {classes[1]})", likelihoods)
    sheet.labels(classes)
    sheet.mistake(
        "absent-ignored",
        np.where(present, chances, 1).prod(axis=1),
        "You skipped what is absent; each “no” contributes 1 - P(yes | class).",
    )
    sheet.mistake(
        "all-present",
        chances.prod(axis=1),
        "You treated every feature as a yes; a “no” contributes 1 - P(yes | class).",
    )
    sheet.mistake("added", factors.sum(axis=1), "You added the factors; multiply them.")

    sheet.step("Multiply p for each yes and 1 - p for each no: absence is evidence too.")
    for name, row, likelihood in zip(classes, chances, likelihoods, strict=True):
        terms = (
            fill("{}" if seen else "(1 - {})", p) for p, seen in zip(row, present, strict=True)
        )
        sheet.step(f"P(case | {name})", "*".join(terms), likelihood)
    ask_posterior(sheet, "case", prior, likelihoods)


TOLD_AS: ToldAs = {
    "present": lambda present: " | ".join("yes" if seen else "no" for seen in present)
}
