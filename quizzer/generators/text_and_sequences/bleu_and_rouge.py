from collections import Counter
from math import exp

from quizzer.generators.kit import Dice, Givens, Sheet, ToldAs, Word, fill
from quizzer.generators.text_and_sequences.texts import quoted, tokens_of

TOLD_AS: ToldAs = {
    "candidate": lambda candidate: f"candidate is “{candidate}”",
    "reference": lambda reference: f"reference is “{reference}”",
}


def draw(rng: Dice) -> Givens:
    reference = rng.choice(rng.scenario.references)
    words = reference.split()
    for _ in range(rng.choice([0, 2, 3])):
        del words[rng.randrange(len(words))]
    words[rng.randrange(len(words))] = rng.choice(["one", "that", "some", "now"])
    repeated = rng.randrange(len(words))
    words.insert(repeated, words[repeated])
    return {"candidate": " ".join(words), "reference": reference}


def solve(sheet: Sheet, candidate: Word, reference: Word) -> None:
    written, wanted = Counter(tokens_of(candidate)), Counter(tokens_of(reference))
    c, r, matches = written.total(), wanted.total(), (written & wanted).total()
    penalty = min(1, exp(1 - r / c))
    bleu = penalty * matches / c
    sheet.say(
        sheet.scenario.setting,
        f"The candidate is {quoted(candidate)}, and the only reference is {quoted(reference)}.",
    )
    sheet.say(
        "Split at spaces and ignore case, with no stemming or smoothing.",
        "Give the scores on a scale from 0 to 1. You may leave exp in your answer.",
    )

    sheet.integer("matches", "Clipped unigram matches", matches)
    sheet.mistake(
        "not-clipped",
        sum(count for word, count in written.items() if word in wanted),
        "You did not clip. A word can match only as often as it occurs in the reference.",
    )

    sheet.number(
        "bleu",
        "BLEU-1, including the brevity penalty",
        bleu,
        follow=lambda matches: penalty * matches / c,
    )
    sheet.mistake(
        "no-penalty",
        matches / c,
        "That is the precision. The candidate is shorter, so multiply by exp(1 - r/c).",
        when=c < r,
    )
    sheet.mistake(
        "rewarded-length",
        exp(1 - r / c) * matches / c,
        "The brevity penalty is never above 1. A longer candidate gets no bonus.",
        when=c > r,
    )

    sheet.number("rouge", "ROUGE-1 recall", matches / r, follow=lambda matches: matches / r)
    sheet.mistake(
        "precision", matches / c, "That is the precision. Recall divides by the reference's length."
    )

    sheet.step("Each candidate word matches at most as often as it occurs in the reference.")
    sheet.step("Clipped matches", value=matches)
    sheet.step(f"The candidate has the length c = {c}, and the reference has r = {r}.")
    sheet.step("Brevity penalty", f"min(1, exp(1 - {r}/{c}))", penalty)
    sheet.step("BLEU-1", fill("{}*{}/{}", penalty, matches, c), bleu)
    sheet.step("ROUGE-1 recall", f"{matches}/{r}", matches / r)
