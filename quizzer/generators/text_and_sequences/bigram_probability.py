from itertools import pairwise

from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    Sheet,
    Twist,
    Word,
    Words,
    figure,
    fill,
    require,
    times,
)
from quizzer.generators.text_and_sequences.texts import all_quoted, quoted, tokens_of

TWIST = Twist("α is four times as large", given="alpha", change=times(4), part="smoothed")


def draw(rng: Dice) -> Givens:
    sentences = rng.sample(rng.scenario.sentences, 4)
    first, second = rng.choice(list(pairwise(rng.choice(sentences).split())))
    alpha = rng.choice([0.5, 1, 1, 2])
    return {"sentences": sentences, "first": first, "second": second, "alpha": alpha}


def solve(sheet: Sheet, sentences: Words, first: Word, second: Word, alpha: Positive) -> None:
    corpus = [tokens_of(sentence) for sentence in sentences]
    words = [word for sentence in corpus for word in sentence]
    bigram = (first.lower(), second.lower())
    require(set(bigram) <= set(words), "first and second must each be a word of the sentences.")
    together = sum(list(pairwise(sentence)).count(bigram) for sentence in corpus)
    starts = words.count(bigram[0])  # the end marker ensures that every word starts a bigram
    size = len(set(words)) + 1
    smoothed = (together + alpha) / (starts + alpha * size)
    sheet.avoid(starts == 1)
    sheet.say(sheet.scenario.setting, f"Its corpus is {all_quoted(sentences)}.")
    sheet.say(
        "Split at spaces and ignore case. An end marker follows each sentence.",
        f"The vocabulary has V = {size} tokens, including that marker.",
        f"Find the probability that the word after {quoted(first)} is {quoted(second)}.",
    )

    sheet.number("unsmoothed", "Maximum likelihood estimate", together / starts)
    sheet.mistake(
        "all-words",
        together / len(words),
        "You divided by the number of words. Divide by the count of the first word.",
    )
    backwards = words.count(bigram[1])
    sheet.mistake(
        "second-word",
        together / backwards,
        "You divided by the count of the second word. The condition is the first word.",
        when=backwards != starts,
    )

    sheet.number("smoothed", f"With add-α smoothing, for α = {figure(alpha, 7)}", smoothed)
    sheet.mistake(
        "alpha-once",
        (together + alpha) / (starts + alpha),
        "All V possible next tokens gain α, so the denominator gains αV.",
    )
    sheet.mistake(
        "denominator-only",
        together / (starts + alpha * size),
        "You smoothed only the denominator. Add α to the bigram's count too.",
    )

    sheet.step("Divide the bigram's count by the number of bigrams that start with its first word.")
    sheet.step("Maximum likelihood estimate", f"{together}/{starts}", together / starts)
    sheet.step("Smoothing adds α to the count of each of the V possible next tokens.")
    working = fill("({} + {})/({} + {}*{})", together, alpha, starts, alpha, size)
    sheet.step("Smoothed estimate", working, smoothed)
