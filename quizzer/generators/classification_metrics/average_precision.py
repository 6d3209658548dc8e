import numpy as np

from quizzer.generators.classification_metrics import rankings
from quizzer.generators.kit import Dice, Givens, Labels, Sheet, Twist, Vector, figure, fill
from quizzer.generators.pictures.rankings import precision_steps
from quizzer.maths.roc import ranked_pairs
from quizzer.maths.thresholds import sweep


def draw(rng: Dice) -> Givens:
    return rankings.draw_ranking(rng, rng.randint(7, 9), rng.randint(3, 4), tie_chance=0.35)


def solve(sheet: Sheet, scores: Vector, labels: Labels) -> None:
    rankings.show_ranking(sheet, scores, labels)
    moves = sweep(scores, labels)
    gains = [move for move in moves if move.new_positives]
    rises = np.array([move.new_positives for move in moves])
    heights = np.array([1, *(move.after.precision for move in moves)])  # the PR curve starts at 1
    answer = sum(rises * heights[1:]) / labels.sum()
    ranked = labels[np.lexsort((-labels, -scores))]  # highest first, and positives first in a tie
    precisions = np.cumsum(ranked) / np.arange(1, len(ranked) + 1)
    sheet.avoid(answer < 0.5)
    sheet.say(
        "Rank from the highest score down; equal scores are flagged together.",
        "Use the step-wise average precision, with no interpolation, as scikit-learn does.",
    )

    sheet.number("average_precision", "Average precision", answer)
    sheet.mistake(
        "trapezoids",
        sum(rises * (heights[:-1] + heights[1:]) / 2) / labels.sum(),
        "That joins the PR points with straight lines. Use the precision at each rise in recall.",
    )
    if not labels.all():
        sheet.mistake(
            "gave-roc-auc",
            ranked_pairs(scores, labels).auc,
            "That is ROC-AUC. Average precision is the mean of the precisions at the positives.",
        )
    sheet.mistake(
        "every-rank",
        precisions.mean(),
        "You averaged the precision at every rank; take it only at the positives.",
    )
    sheet.mistake(
        "tie-split",
        precisions[ranked == 1].mean(),
        "You flagged tied examples one by one, positives first; they are flagged together.",
        when=any(move.new_negatives for move in gains),
    )

    sheet.step("Take the precision with each positive's score as threshold, then average.")
    terms = []
    for move in gains:
        matrix, found = move.after, move.new_positives
        tie = ", with the whole tie flagged" if found + move.new_negatives > 1 else ""
        sheet.step(
            f"Precision at {figure(move.threshold, 7)}{tie}",
            fill("{}/{}", matrix.tp, matrix.flagged),
            matrix.precision,
        )
        terms.append(("" if found == 1 else fill("{}*", found)) + fill("{}", matrix.precision))
    sheet.step("Average precision", f"({' + '.join(terms)})/{labels.sum()}", answer)
    sheet.picture(precision_steps, moves, answer)


TWIST = Twist(
    "every label is flipped",
    given="labels",
    change=lambda ys: [1 - y for y in ys],
    part="average_precision",
)
