"""Draws, tables and mistakes that the skills on a list of scores share."""

import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, require, same_length
from quizzer.maths import Array
from quizzer.maths.roc import ranked_pairs

FLAGGING_RULE = "An example is flagged positive when its score is at least the threshold."


def draw_ranking(rng: Dice, size: int, positives: int, tie_chance: float = 0) -> Givens:
    """Draws scores, highest first, from a model that is useful but makes errors."""
    scores = sorted(rng.decimals(size, 0.05, 0.95, 0.05, distinct=True), reverse=True)
    labels = [0] * (size - positives) + [1] * positives
    while not 0.55 < ranked_pairs(np.array(scores), np.array(labels)).auc < 1:
        rng.shuffle(labels)
    if rng.chance(tie_chance):
        i = rng.choice([i for i in range(size - 1) if labels[i] != labels[i + 1]])
        scores[i + 1] = scores[i]
    return {"scores": scores, "labels": labels}


def show_ranking(sheet: Sheet, scores: Array, labels: Array) -> None:
    same_length(scores=scores, labels=labels)
    require(labels.any(), "Recall is undefined (0/0) with no positives. Give a label of 1.")
    sheet.say(sheet.scenario.setting)
    sheet.table(["Score", *scores], ["Label", *labels])


def name_adjacent_scores(
    sheet: Sheet, scores: Array, threshold: float, *, too_high: str, too_low: str
) -> None:
    """Names the scores on either side of the threshold as mistakes.

    Otherwise the wrong score 0.3 would be taken for the key 0.35 typed with too few digits.
    """
    named = {mistake.answer for mistake in sheet.parts[-1].mistakes}
    above = min(scores[scores > threshold], default=None)
    below = max(scores[scores < threshold], default=None)
    for slip, score, explanation in (("next-up", above, too_high), ("next-down", below, too_low)):
        sheet.mistake(slip, score, explanation, when=score is not None and score not in named)
