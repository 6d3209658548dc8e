from quizzer.generators.kit import (
    Counts,
    Dice,
    Givens,
    NonNegative,
    PositiveCounts,
    Sheet,
    ToldAs,
    Twist,
    Words,
    added,
    at_least,
    figure,
    fill,
    require,
    same_length,
    times,
)
from quizzer.maths.naive_bayes import fit_multinomial


def draw(rng: Dice) -> Givens:
    vocabulary = rng.scenario.vocabulary[: rng.randint(3, 4)]
    return {
        "vocabulary": vocabulary,
        "counts": [*rng.integers(len(vocabulary) - 1, 2, 12), 0],
        "documents": rng.integers(2, 3, 9, distinct=True),
        "alpha": rng.choice([1, 1, 1, 0.5, 2]),
    }


def solve(
    sheet: Sheet, vocabulary: Words, counts: Counts, documents: PositiveCounts, alpha: NonNegative
) -> None:
    """`counts` belong to one class. `documents` has a count per class, with that class first."""
    same_length(vocabulary=vocabulary, counts=counts)
    at_least(2, documents=documents)
    require(alpha or counts.any(), "The class has no words. Give a count or an alpha above 0.")
    sheet.keep_tiny_values()
    model = fit_multinomial(counts[None], documents, alpha)
    tokens, denominator, likelihoods = model.tokens[0], model.denominators[0], model.likelihoods[0]
    name, own, total, size = sheet.scenario.name, documents[0], documents.sum(), len(counts)
    sheet.avoid(tokens <= own)

    sheet.say(
        sheet.scenario.setting,
        f"Of {figure(total)} training documents, the class “{name}” has {figure(own)}.",
        "The table counts the whole vocabulary within that class.",
    )
    sheet.table(["Word", *vocabulary], ["Count", *counts])
    sheet.say(
        f"Fit multinomial naive Bayes, smoothing the word counts with α = {figure(alpha, 7)}.",
        "The prior is not smoothed.",
    )

    sheet.number("prior", f"Prior P({name})", model.priors[0])
    sheet.mistake(
        "odds", own / (total - own), "You divided by the other documents; divide by all of them."
    )

    smoothed = counts + alpha
    sheet.vector("likelihoods", f"P(word | {name}) for each word, in table order", likelihoods)
    sheet.labels(vocabulary)
    sheet.mistake(
        "no-vocabulary",
        smoothed / tokens,
        "You added α only on top; add α × vocabulary size underneath, so that they sum to 1.",
    )
    sheet.mistake(
        "alpha-once",
        smoothed / (tokens + alpha),
        "You added α underneath once; add it once for each vocabulary word.",
    )
    sheet.mistake(
        "alpha-per-class",
        smoothed / (tokens + 2 * alpha),
        "You added 2α underneath; add α once for each vocabulary word.",
    )
    sheet.mistake("not-smoothed", counts / tokens, "You did not smooth; add α to every count.")
    sheet.mistake(
        "documents-for-words",
        smoothed / (own + alpha * size),
        "You counted the class's documents underneath; use its total word count.",
    )

    sheet.step("Add α to every word's count, then divide by the new total.")
    sheet.step("Prior", fill("{}/{}", own, total), model.priors[0])
    sheet.step("New total", fill("{} + {}*{}", added(counts), alpha, size), denominator)
    for word, count, likelihood in zip(vocabulary, counts, likelihoods, strict=True):
        sheet.step(
            f"P({word} | {name})", fill("({} + {})/{}", count, alpha, denominator), likelihood
        )
    sheet.step("Without smoothing, one unseen word would make the class's whole score 0.")


TWIST = Twist("α is ten times as large", given="alpha", change=times(10), part="likelihoods")


TOLD_AS: ToldAs = {"documents": lambda documents: [sum(documents), documents[0]]}
