"""Tables, questions and worked steps that the skills on a confusion matrix share."""

from math import sqrt

from quizzer.generators.kit import Dice, Givens, Sheet, fill, require
from quizzer.maths.confusion import Confusion, f_beta, share


def draw_cells(rng: Dice) -> Givens:
    tp, fp, fn = rng.randint(8, 60), rng.randint(4, 45), rng.randint(3, 30)
    total = rng.choice([n for n in (100, 150, 200, 250, 400, 500) if n > 1.6 * (tp + fp + fn)])
    return {"tp": tp, "fp": fp, "fn": fn, "tn": total - tp - fp - fn}


def show_matrix(sheet: Sheet, matrix: Confusion) -> None:
    """Shows the matrix. Its layout varies, as it does between textbooks and libraries."""
    tp, fp, fn, tn = matrix.cells
    sheet.say(sheet.scenario.setting)
    if sheet.scenario.rows == "truth":
        sheet.table(
            ["Count", "Predicted negative", "Predicted positive"],
            ["Actually negative", tn, fp],
            ["Actually positive", fn, tp],
        )
    else:
        sheet.table(
            ["Count", "Actually positive", "Actually negative"],
            ["Predicted positive", tp, fp],
            ["Predicted negative", fn, tn],
        )


def work_cells(sheet: Sheet, matrix: Confusion) -> None:
    sheet.step(fill("Name the cells first: TP = {}, FP = {}, FN = {}, TN = {}.", *matrix.cells))


def require_cases(metric: str, count: float, cells: str) -> None:
    require(count, f"{metric} is undefined (0/0) when {cells} is 0. Make one of them at least 1.")


def ask_precision(sheet: Sheet, matrix: Confusion) -> None:
    sheet.number("precision", "Precision", matrix.precision)
    sheet.mistake(
        "gave-recall", matrix.recall, "That is recall. Precision divides TP by all those flagged."
    )
    sheet.mistake(
        "divided-by-everyone",
        matrix.tp / matrix.total,
        "You divided TP by every case; divide by those flagged, TP + FP.",
    )
    sheet.mistake(
        "false-share",
        1 - matrix.precision,
        "That is the share of flags that are false; precision is the share that are right.",
    )


def ask_recall(sheet: Sheet, matrix: Confusion) -> None:
    sheet.number("recall", "Recall", matrix.recall)
    sheet.mistake(
        "gave-precision",
        matrix.precision,
        "That is precision. Recall divides TP by all the actual positives.",
    )
    sheet.mistake(
        "gave-specificity",
        matrix.specificity,
        "That is specificity, the share of negatives cleared. Recall is TP/(TP + FN).",
    )


def name_accuracy_slips(sheet: Sheet, matrix: Confusion) -> None:
    sheet.mistake(
        "negatives-only",
        share(matrix.tn, matrix.total),
        "You counted only the true negatives; the true positives are right too.",
    )
    sheet.mistake(
        "gave-balanced",
        matrix.balanced_accuracy,
        "That is balanced accuracy, which weighs the classes equally. Accuracy counts cases.",
    )


def ask_f1(sheet: Sheet, matrix: Confusion) -> None:
    sheet.number("f1", "F1", matrix.f1, follow=lambda precision, recall: f_beta(precision, recall))


def name_f1_slips(sheet: Sheet, precision: float, recall: float, *, geometric: bool = True) -> None:
    sheet.mistake(
        "arithmetic-mean",
        (precision + recall) / 2,
        "That is the arithmetic mean of precision and recall; F1 is the harmonic, 2PR/(P + R).",
    )
    sheet.mistake(
        "no-two", f_beta(precision, recall) / 2, "That is PR/(P + R); F1 is twice as much."
    )
    sheet.mistake(
        "geometric-mean",
        sqrt(precision * recall),
        "That is the geometric mean, √(PR); F1 is the harmonic mean, 2PR/(P + R).",
        when=geometric,
    )


def work_accuracy(sheet: Sheet, matrix: Confusion) -> None:
    working = fill("({} + {})/{}", matrix.tp, matrix.tn, matrix.total)
    sheet.step("Accuracy, (TP + TN)/all", working, matrix.accuracy)


def work_precision(sheet: Sheet, matrix: Confusion) -> None:
    sheet.step("Precision, TP/(TP + FP)", share_working(matrix.tp, matrix.fp), matrix.precision)


def work_recall(sheet: Sheet, matrix: Confusion) -> None:
    sheet.step("Recall, TP/(TP + FN)", share_working(matrix.tp, matrix.fn), matrix.recall)


def work_f1(sheet: Sheet, matrix: Confusion, label: str = "F1, 2TP/(2TP + FP + FN)") -> None:
    tp, fp, fn, _ = matrix.cells
    sheet.step(label, fill("2*{}/(2*{} + {} + {})", tp, tp, fp, fn), matrix.f1)


def share_working(part: float, rest: float) -> str:
    return fill("{}/({} + {})", part, part, rest)
