from quizzer.generators.classification_metrics import matrices, rankings
from quizzer.generators.kit import (
    Dice,
    Givens,
    Labels,
    Number,
    Sheet,
    Vector,
    figure,
    fill,
    require,
)
from quizzer.generators.pictures.rankings import flagged_scores
from quizzer.maths.confusion import Confusion
from quizzer.maths.thresholds import at_threshold


def draw(rng: Dice) -> Givens:
    ranking = rankings.draw_ranking(rng, rng.randint(8, 10), rng.randint(4, 6))
    return {**ranking, "threshold": rng.choice(ranking["scores"][2:-3])}


def solve(sheet: Sheet, scores: Vector, labels: Labels, threshold: Number) -> None:
    rankings.show_ranking(sheet, scores, labels)
    matrix = at_threshold(scores, labels, threshold)
    require(matrix.flagged, "Precision is undefined (0/0): nothing is flagged. Lower threshold.")
    strict = Confusion.of(scores > threshold, labels)
    cut = figure(threshold, 7)
    sheet.say(rankings.FLAGGING_RULE, f"The threshold is {cut}.")

    left_out = "You left out the score that equals the threshold; it is flagged too."
    sheet.number("precision", "Precision", matrix.precision)
    sheet.mistake("strict", strict.precision, left_out)
    sheet.mistake(
        "gave-recall", matrix.recall, "That is recall. Precision divides by the number flagged."
    )
    sheet.mistake(
        "flagged-low",
        Confusion.of(scores <= threshold, labels).precision,
        "You flagged the scores from the threshold down; flag those from it up.",
    )

    sheet.number("recall", "Recall", matrix.recall)
    sheet.mistake("strict", strict.recall, left_out, when=strict.tp < matrix.tp)
    sheet.mistake(
        "gave-precision", matrix.precision, "That is precision. Recall divides by all positives."
    )

    matrices.ask_f1(sheet, matrix)
    # On so few examples the geometric mean is seldom far enough from F1 to tell apart.
    matrices.name_f1_slips(sheet, matrix.precision, matrix.recall, geometric=False)

    sheet.step(f"Flag every score of {cut} or more, then compare the flags with the labels.")
    sheet.step(fill("That gives TP = {}, FP = {}, FN = {}, TN = {}.", *matrix.cells))
    matrices.work_precision(sheet, matrix)
    matrices.work_recall(sheet, matrix)
    matrices.work_f1(sheet, matrix)
    sheet.picture(flagged_scores, scores, labels, threshold)
