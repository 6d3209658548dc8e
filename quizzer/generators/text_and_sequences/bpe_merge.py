import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCounts,
    Sheet,
    Words,
    require,
    same_length,
    sum_of,
)
from quizzer.generators.kit.layers import bars


def draw(rng: Dice) -> Givens:
    counts = rng.shuffled([rng.randint(7, 12), *rng.integers(3, 2, 5)])
    return {"words": rng.sample(rng.scenario.words, 4), "counts": counts}


def solve(sheet: Sheet, words: Words, counts: PositiveCounts) -> None:
    same_length(words=words, counts=counts)
    for word in words:
        require(re.fullmatch("[a-z]+", word), "Write the words with the letters a to z only.")
        overlaps = re.search(r"(.)\1\1", word)
        require(not overlaps, "A letter three times in a row makes pairs overlap. Remove one.")
    pairs = _pair_counts(words, counts)
    require(len(pairs) > 1, "The words need at least two different pairs. Add a longer word.")
    best, *tied = _most_frequent(pairs)
    require(not tied, "Several pairs tie as the most frequent. Change a count.")
    lengths = np.array([len(word) for word in words])
    before = counts @ lengths
    after = before - pairs[best]
    sheet.say(sheet.scenario.setting, "Its corpus has these words.")
    sheet.table(["Word", *words], ["Count", *counts])
    sheet.say(
        "Each letter starts as one token. Spaces are not tokens, there is no end marker, and "
        "pairs do not cross words. Make the first merge of byte-pair encoding."
    )

    sheet.choice("pair", "Pair that is merged", best, sorted(pairs))
    unweighted, *tied = _most_frequent(_pair_counts(words, [1] * len(words)))
    sheet.mistake(
        "ignored-counts",
        unweighted,
        "You counted each word once. Weight each pair by the count of its word.",
        when=not tied and unweighted != best,
    )

    sheet.integer(
        "tokens",
        "Tokens in the whole corpus after the merge",
        after,
        follow=lambda pair: before - pairs[pair],
    )
    sheet.mistake(
        "removed-both",
        after - pairs[best],
        "A merge turns two tokens into one, so each occurrence saves one token and not two.",
    )
    savings = counts * [word.count(best) for word in words]
    sheet.mistake(
        "one-word",
        before - savings.max(),
        "You merged the pair in only one of the words. Merge it wherever it occurs.",
        when=np.count_nonzero(savings) > 1,
    )

    ranked = dict(pairs.most_common())
    sheet.step("Count each adjacent pair, weighted by its word's count, and merge the commonest.")
    sheet.step(", ".join(f"{pair}: {count}" for pair, count in ranked.items()) + ".")
    sheet.step("Tokens before the merge", sum_of("{}*{}", counts, lengths), before)
    sheet.step(f"Tokens after merging {best}", f"{before:.0f} - {pairs[best]}", after)
    sheet.picture(bars, "Count of each pair", list(ranked), np.array([*ranked.values()]), [0])


def _pair_counts(words: list[str], counts: Iterable[float]) -> Counter[str]:
    pairs: Counter[str] = Counter()
    for word, count in zip(words, counts, strict=True):
        for left, right in pairwise(word):
            pairs[left + right] += int(count)
    return pairs


def _most_frequent(pairs: Counter[str]) -> list[str]:
    most = max(pairs.values())
    return [pair for pair, count in pairs.items() if count == most]
