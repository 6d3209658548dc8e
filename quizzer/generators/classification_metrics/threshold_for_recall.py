import numpy as np

from quizzer.generators.classification_metrics import matrices, rankings
from quizzer.generators.kit import (
    Bound,
    Dice,
    Givens,
    Labels,
    Probability,
    Sheet,
    Vector,
    counted,
    figure,
    fill,
    require,
)
from quizzer.generators.pictures.rankings import flagged_scores
from quizzer.maths.thresholds import at_threshold


def draw(rng: Dice) -> Givens:
    ranking = rankings.draw_ranking(rng, rng.randint(9, 10), rng.randint(4, 6))
    return {**ranking, "target": rng.decimal(0.55, 0.9, 0.05)}


def solve(sheet: Sheet, scores: Vector, labels: Labels, target: Probability) -> None:
    rankings.show_ranking(sheet, scores, labels)
    require(target, "Every threshold reaches a recall of 0. Give a target above 0.")
    positives = np.sort(scores[labels == 1])[::-1]
    count = len(positives)
    needed = next(k for k in range(1, count + 1) if k / count >= target)
    threshold = positives[needed - 1]
    matrix = at_threshold(scores, labels, threshold)
    sheet.avoid(matrix.fp == 0)
    sheet.say(rankings.FLAGGING_RULE, f"You need a recall of at least {figure(target, 7)}.")

    too_high = "That catches too few positives, so recall falls short. Round the number needed up."
    too_low = "That reaches the target, but so does a higher threshold. Take the highest that does."
    sheet.number("threshold", "Highest threshold that reaches it", threshold)
    sheet.bound(Bound.LOWER)
    sheet.mistake("one-short", positives[needed - 2], too_high, when=needed > 1)
    sheet.mistake("too-low", positives[min(needed, count - 1)], too_low, when=needed < count)
    rankings.name_adjacent_scores(sheet, scores, threshold, too_high=too_high, too_low=too_low)

    sheet.number(
        "precision",
        "Precision at that threshold",
        matrix.precision,
        follow=lambda threshold: at_threshold(scores, labels, threshold).precision,
    )
    sheet.mistake(
        "gave-recall", matrix.recall, "That is the recall. Precision divides by the number flagged."
    )

    sheet.step("Work out how many positives you must catch, then go down the scores.")
    sheet.step("Target × positives", fill("{}*{}", target, count), target * count)
    sheet.step(
        f"So catch {counted(needed, 'positive')}. The threshold is the last one's score",
        None,
        threshold,
    )
    matrices.work_recall(sheet, matrix)
    matrices.work_precision(sheet, matrix)
    sheet.picture(flagged_scores, scores, labels, threshold)
