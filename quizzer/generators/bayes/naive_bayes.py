import numpy as np

from quizzer.generators.kit import (
    CountMatrix,
    Counts,
    Dice,
    Givens,
    NonNegative,
    PositiveCounts,
    Sheet,
    ToldAs,
    Twist,
    Words,
    escaped,
    figure,
    fill,
    first_entry,
    require,
    same_length,
    times,
)
from quizzer.maths import Array
from quizzer.maths.naive_bayes import class_scores, fit_multinomial, posteriors


def draw(rng: Dice) -> Givens:
    return {
        "vocabulary": rng.scenario.vocabulary,
        "classes": rng.scenario.classes,
        "counts": [sorted(rng.integers(3, 0, 9), reverse=True), sorted(rng.integers(3, 0, 9))],
        "documents": rng.choice([[2, 3], [3, 2], [4, 6], [6, 4], [3, 7], [7, 3], [2, 6], [6, 2]]),
        "alpha": rng.choice([1, 1, 1, 2]),
        "message_counts": rng.shuffled(rng.choice([[1, 1, 0], [1, 1, 0], [2, 1, 0]])),
    }


def solve(
    sheet: Sheet,
    vocabulary: Words,
    classes: Words,
    counts: CountMatrix,
    documents: PositiveCounts,
    alpha: NonNegative,
    message_counts: Counts,
) -> None:
    require(len(classes) == 2, f"classes needs two names, not {len(classes)}.")
    same_length(classes=classes, counts=counts, documents=documents)
    same_length(
        vocabulary=vocabulary, **{"each row of counts": counts[0]}, message_counts=message_counts
    )
    require(message_counts.any(), "message_counts is all 0. Give the message at least one word.")
    sheet.keep_tiny_values()
    model = fit_multinomial(counts, documents, alpha)
    priors, likelihoods, tokens = model.priors, model.likelihoods, model.tokens[:, None]
    scores = class_scores(priors, likelihoods, message_counts)
    possible = (likelihoods[:, message_counts > 0] > 0).all(axis=1)
    require(
        possible.any() and model.denominators.all(),
        "Unseen words leave no posterior. Make alpha above 0.",
    )
    require((scores[possible] > 1e-300).all(), "The scores underflow. Give smaller message_counts.")
    sheet.avoid(tokens[0] == tokens[1] or (model.tokens <= documents).any())

    used = np.flatnonzero(message_counts)
    message = ", ".join(f"“{escaped(vocabulary[j])}” × {figure(message_counts[j])}" for j in used)
    sheet.say(sheet.scenario.setting, "The table counts the whole vocabulary in training.")
    sheet.table(
        ["Class", "Documents", *vocabulary],
        *([classes[k], documents[k], *counts[k]] for k in (0, 1)),
    )
    sheet.say(
        f"A new document is {message}. Use multinomial naive Bayes, smoothing the word counts",
        f"with α = {figure(alpha)}. Priors are the unsmoothed shares of documents.",
    )

    def scored_with(other_likelihoods: Array) -> Array:
        return class_scores(priors, other_likelihoods, message_counts)

    smoothed = counts + alpha
    slips = [
        (
            "no-priors",
            scores / priors,
            "You left out the priors; multiply by each class's share of documents.",
        ),
        (
            "not-smoothed",
            scored_with(counts / tokens),
            "You did not smooth; use (count + α)/(class's words + α × vocabulary size).",
        ),
        (
            "no-vocabulary",
            scored_with(smoothed / tokens),
            "You added α only on top; add α × vocabulary size to the denominator too.",
        ),
        (
            "alpha-once",
            scored_with(smoothed / (tokens + alpha)),
            "You added α to the denominator once; add it once for each vocabulary word.",
        ),
        (
            "documents-for-words",
            scored_with(smoothed / (documents[:, None] + alpha * len(vocabulary))),
            "You divided by the class's documents; a likelihood divides by its total word count.",
        ),
        (
            "added-likelihoods",
            priors * (likelihoods @ message_counts),
            "You added the likelihoods; multiply them.",
        ),
    ]
    if message_counts.max() > 1:
        once = class_scores(priors, likelihoods, np.minimum(message_counts, 1))
        slips.append(
            (
                "repeat-ignored",
                once,
                "You used a repeated word once; multiply by its likelihood each time it occurs.",
            )
        )
    sheet.vector("scores", f"Prior × likelihoods for {classes[0]}, then {classes[1]}", scores)
    sheet.labels(classes)
    for slip, wrong, explanation in slips:
        sheet.mistake(slip, wrong, explanation)

    posterior = posteriors(scores)[0]
    sheet.number(
        "posterior",
        f"P({classes[0]} | document)",
        posterior,
        follow=lambda scores: posteriors(scores)[0],
    )
    sheet.mistake(
        "not-normalised", scores[0], "That is the score; divide it by the sum of both scores."
    )
    sheet.mistake(
        "other-class",
        posteriors(scores)[1],
        "That is the other class's posterior; put the first class's score on top.",
    )
    for slip, wrong, explanation in slips:
        sheet.mistake(slip, posteriors(wrong)[0], explanation, when=wrong.any())

    sheet.step("A score is the prior times P(word | class) for each word of the document.")
    sheet.step("P(word | class) = (count + α)/(class's words + α × vocabulary size).")
    for k, name in enumerate(classes):
        denominator = model.denominators[k]
        sheet.step(
            f"Denominator for {name}",
            fill("{} + {}*{}", model.tokens[k], alpha, len(vocabulary)),
            denominator,
        )
        factors = [fill("({}/{})", documents[k], documents.sum())]
        for j in used:
            power = fill("**{}", message_counts[j]) if message_counts[j] > 1 else ""
            factors.append(fill("(({} + {})/{}){}", counts[k, j], alpha, denominator, power))
        sheet.step(f"Score for {name}", "*".join(factors), scores[k])
    sheet.step(f"P({classes[0]} | document)", fill("{}/({} + {})", scores[0], *scores), posterior)


TWIST = Twist(
    "the first class has five times the documents",
    given="documents",
    change=first_entry(times(5)),
    part="posterior",
)


TOLD_AS: ToldAs = {
    "message_counts": lambda message_counts, vocabulary: [
        f"“{word}” × {count}"
        for word, count in zip(vocabulary, message_counts, strict=True)
        if count
    ]
}
