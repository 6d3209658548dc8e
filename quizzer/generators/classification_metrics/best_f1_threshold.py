from quizzer.generators.classification_metrics import matrices, rankings
from quizzer.generators.kit import Bound, Dice, Givens, Labels, Sheet, Vector, figure
from quizzer.generators.pictures.rankings import f1_by_threshold
from quizzer.maths.thresholds import at_threshold, sweep


def draw(rng: Dice) -> Givens:
    ranking = rankings.draw_ranking(rng, rng.randint(9, 10), rng.randint(4, 5))
    # Move the lowest positive further down, or its score would nearly always be the answer.
    if rng.chance(0.6):
        labels = ranking["labels"]
        lowest = max(i for i, label in enumerate(labels) if label)
        labels.insert(len(labels) - rng.randint(1, 2), labels.pop(lowest))
    return ranking


def solve(sheet: Sheet, scores: Vector, labels: Labels) -> None:
    rankings.show_ranking(sheet, scores, labels)
    moves = sweep(scores, labels)
    candidates = [move for move in moves if move.new_positives]
    best = max(candidates, key=lambda move: move.after.f1)
    matrix = best.after
    sheet.avoid(any(move.after.f1 > matrix.f1 - 0.01 for move in candidates if move is not best))
    sheet.avoid(matrix.f1 == 1 or matrix.tn == 0)
    sheet.say(
        rankings.FLAGGING_RULE,
        "Choose the threshold from among the scores; of two equally good, take the higher.",
    )

    sheet.number("threshold", "Threshold with the best F1", best.threshold)
    sheet.bound(Bound.LOWER)
    clean = [move for move in candidates if move.after.fp == 0 and move is not best]
    if clean and matrix.fp > 0:
        sheet.mistake(
            "no-false-alarms",
            clean[-1].threshold,
            "That gives precision 1, but a lower threshold gains more in recall than it loses.",
        )
    sheet.mistake(
        "full-recall",
        candidates[-1].threshold,
        "That gives recall 1, but its false positives cost as much F1 as it gains, or more.",
        when=candidates[-1] is not best,
    )
    rankings.name_adjacent_scores(
        sheet,
        scores,
        best.threshold,
        too_high="That is too high: flagging the next score down as well raises F1.",
        too_low="That is too low: its last flag does not raise F1.",
    )

    sheet.number(
        "f1",
        "F1 at that threshold",
        matrix.f1,
        follow=lambda threshold: at_threshold(scores, labels, threshold).f1,
    )
    sheet.mistake("no-two", matrix.f1 / 2, "That is PR/(P + R); F1 is twice as much.")

    sheet.step("Flagging one more negative never helps, so try only the positives' scores.")
    sheet.step("At each, F1 is 2TP/(2TP + FP + FN).")
    for move in candidates:
        matrices.work_f1(sheet, move.after, f"At {figure(move.threshold, 7)}")
    sheet.step("The threshold with the best F1", None, best.threshold)
    sheet.picture(f1_by_threshold, moves, best)
