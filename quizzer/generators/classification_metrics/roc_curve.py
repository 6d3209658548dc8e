from quizzer.generators.classification_metrics import rankings
from quizzer.generators.kit import (
    Dice,
    Givens,
    Labels,
    Number,
    Sheet,
    Vector,
    added,
    both_classes,
    figure,
    fill,
)
from quizzer.generators.pictures.rankings import roc_staircase
from quizzer.maths.confusion import Confusion
from quizzer.maths.thresholds import Move, at_threshold, sweep


def draw(rng: Dice) -> Givens:
    negatives, positives = rng.randint(4, 5), rng.randint(3, 5)
    ranking = rankings.draw_ranking(rng, positives + negatives, positives, tie_chance=0.3)
    return {**ranking, "threshold": rng.choice(ranking["scores"][2:-2])}


def solve(sheet: Sheet, scores: Vector, labels: Labels, threshold: Number) -> None:
    rankings.show_ranking(sheet, scores, labels)
    both_classes(labels=labels)
    matrix = at_threshold(scores, labels, threshold)
    strict = Confusion.of(scores > threshold, labels)
    moves = [move for move in sweep(scores, labels) if move.new_negatives]
    strips = [move.roc_strip for move in moves]
    area = sum(strips)
    tied_pairs = sum(m.new_negatives * m.new_positives for m in moves)
    triangles = tied_pairs / (2 * matrix.positives * matrix.negatives)
    sheet.avoid(not 0.5 < area < 1)
    cut = figure(threshold, 7)
    sheet.say(
        rankings.FLAGGING_RULE,
        "Trace the ROC curve by lowering the threshold, and join its points with straight lines.",
    )

    sheet.vector("point", f"The point (FPR, TPR) at threshold {cut}", (matrix.fpr, matrix.recall))
    sheet.labels(["FPR, false positive rate", "TPR, true positive rate, recall"])
    sheet.mistake(
        "axes-swapped", (matrix.recall, matrix.fpr), "That is (TPR, FPR); the FPR comes first."
    )
    sheet.mistake(
        "strict",
        (strict.fpr, strict.recall),
        "You flagged only scores above the threshold; one that equals it is flagged too.",
    )
    sheet.mistake(
        "divided-by-everyone",
        (matrix.fp / matrix.total, matrix.tp / matrix.total),
        "You divided by all the examples; divide FP by the negatives and TP by the positives.",
    )

    sheet.number("area", "Area under the whole curve", area)
    sheet.mistake("area-above", 1 - area, "That is the area above the curve; FPR runs across.")
    for slip, sign, order in (
        ("tie-up", 1, "up then across"),
        ("tie-across", -1, "across then up"),
    ):
        sheet.mistake(
            slip,
            area + sign * triangles,
            f"You went {order} at the tie; tied scores enter together, on a diagonal.",
            when=tied_pairs > 0,
        )

    sheet.step("Go down the scores: a positive steps up, a negative right, adding a strip.")
    sheet.step(
        f"FPR at {cut}, FP/negatives", fill("{}/{}", matrix.fp, matrix.negatives), matrix.fpr
    )
    sheet.step(
        f"TPR at {cut}, TP/positives", fill("{}/{}", matrix.tp, matrix.positives), matrix.recall
    )
    for move in moves:
        _work_strip(sheet, move)
    sheet.step("Area", added(strips), area)
    sheet.picture(roc_staircase, scores, labels, area, threshold)


def _work_strip(sheet: Sheet, move: Move) -> None:
    before, after = move.before, move.after
    width = fill("({}/{})", move.new_negatives, after.negatives)
    if move.new_positives:
        shape = "Trapezoid for the tie"
        height = fill("({}/{} + {}/{})/2", before.tp, after.positives, after.tp, after.positives)
    else:
        shape, height = "Strip", fill("({}/{})", after.tp, after.positives)
    sheet.step(f"{shape} at {figure(move.threshold, 7)}", f"{width}*{height}", move.roc_strip)
