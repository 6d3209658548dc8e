from quizzer.generators.classification_metrics import matrices
from quizzer.generators.kit import Count, Dice, Givens, Sheet, Twist, times
from quizzer.maths.confusion import Confusion


def draw(rng: Dice) -> Givens:
    return matrices.draw_cells(rng)


def solve(sheet: Sheet, tp: Count, fp: Count, fn: Count, tn: Count) -> None:
    matrix = Confusion(tp, fp, fn, tn)
    matrices.require_cases("Precision", matrix.flagged, "tp + fp")
    matrices.require_cases("Recall", matrix.positives, "tp + fn")
    matrices.show_matrix(sheet, matrix)
    sheet.say("Give each metric as a number from 0 to 1.")

    sheet.number("accuracy", "Accuracy", matrix.accuracy)
    matrices.name_accuracy_slips(sheet, matrix)
    matrices.ask_precision(sheet, matrix)
    matrices.ask_recall(sheet, matrix)
    matrices.ask_f1(sheet, matrix)
    matrices.name_f1_slips(sheet, matrix.precision, matrix.recall)

    matrices.work_cells(sheet, matrix)
    matrices.work_accuracy(sheet, matrix)
    matrices.work_precision(sheet, matrix)
    matrices.work_recall(sheet, matrix)
    matrices.work_f1(sheet, matrix, "F1, 2PR/(P + R) = 2TP/(2TP + FP + FN)")


TWIST = Twist(
    "there are ten times the true negatives", given="tn", change=times(10), part="accuracy"
)
