import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    OpenProbabilities,
    OpenProbability,
    Sheet,
    fill,
    same_length,
    sum_of,
)
from quizzer.maths.logistic import sigmoid


def draw(rng: Dice) -> Givens:
    # Round factors can be multiplied in the head, which leaves one log per class.
    likelihoods = (0.01, 0.02, 0.05, 0.1, 0.2)
    return {
        "prior": rng.choice([0.2, 0.4, 0.6, 0.8]),
        "first": rng.choices(likelihoods, k=2),
        "second": rng.choices(likelihoods, k=2),
    }


def solve(
    sheet: Sheet, prior: OpenProbability, first: OpenProbabilities, second: OpenProbabilities
) -> None:
    """`first` and `second` are each class's likelihoods for the words of one document."""
    same_length(first=first, second=second)
    classes, priors = sheet.scenario.classes, np.array([prior, 1 - prior])
    likelihoods = np.array([first, second])
    from_words = np.log(likelihoods).sum(axis=1)
    scores = np.log(priors) + from_words
    log_odds = scores[0] - scores[1]
    posterior = sigmoid(log_odds)
    # A small difference of two large logs would not survive working to four figures.
    sheet.avoid(not 0.5 < abs(log_odds) < 3)

    sheet.say(sheet.scenario.setting, "The table gives P(word | class) for each of its words.")
    sheet.table(
        ["Class", "Prior", *(f"Word {j + 1}" for j in range(len(first)))],
        *([classes[k], priors[k], *likelihoods[k]] for k in (0, 1)),
    )
    sheet.say("Use naive Bayes and natural logs. A score is the joint P(class, words).")

    sheet.vector("log_scores", f"Log score for {classes[0]}, then {classes[1]}", scores)
    sheet.labels(classes)
    sheet.mistake("log10", scores / np.log(10), "You used base 10; use natural logs.")
    sheet.mistake("no-priors", from_words, "You left out the priors; add the log of each.")
    sheet.mistake(
        "prior-not-logged", priors + from_words, "You added each prior as it is; add its log."
    )
    sheet.mistake("negated", -scores, "The signs are flipped; a probability's log is negative.")

    sheet.number(
        "log_odds",
        f"Log-odds of {classes[0]} against {classes[1]}",
        log_odds,
        follow=lambda log_scores: log_scores[0] - log_scores[1],
    )
    sheet.mistake("reversed", -log_odds, "The sign is flipped; take the first minus the second.")
    sheet.mistake("divided", scores[0] / scores[1], "You divided the logs; subtract them.")
    sheet.mistake("odds", np.exp(log_odds), "Those are the odds; take their natural log.")

    sheet.number(
        "posterior",
        f"P({classes[0]} | document)",
        posterior,
        follow=lambda log_odds: sigmoid(log_odds),
    )
    sheet.mistake("other-class", 1 - posterior, f"That is the posterior of {classes[1]}.")
    sheet.mistake("odds", np.exp(log_odds), "Those are the odds; divide them by 1 + odds.")
    sheet.mistake(
        "logs-normalised",
        scores[0] / scores.sum(),
        "You normalised the logs themselves; take exp of each first.",
    )

    sheet.step("In logs the product becomes a sum: ln prior + each word's ln likelihood.")
    for k, name in enumerate(classes):
        sheet.step(name, sum_of("ln({})", [priors[k], *likelihoods[k]]), scores[k])
    sheet.step("Log-odds", fill("{} - {}", *scores), log_odds)
    sheet.step("Posterior", fill("1/(1 + exp({}))", -log_odds), posterior)
    sheet.step("The evidence cancels in the odds, so it never has to be worked out.")
