from quizzer.generators.classification_metrics import matrices
from quizzer.generators.classification_metrics.matrices import share_working
from quizzer.generators.kit import Count, Dice, Givens, Sheet, fill
from quizzer.maths.confusion import Confusion, share


def draw(rng: Dice) -> Givens:
    return matrices.draw_cells(rng)


def solve(sheet: Sheet, tp: Count, fp: Count, fn: Count, tn: Count) -> None:
    matrix = Confusion(tp, fp, fn, tn)
    matrices.require_cases("The false positive rate", matrix.negatives, "fp + tn")
    matrices.require_cases("Negative predictive value", matrix.cleared, "fn + tn")
    matrices.require_cases("Balanced accuracy", matrix.positives, "tp + fn")
    matrices.show_matrix(sheet, matrix)
    sheet.say("Give each metric as a number from 0 to 1.")

    sheet.number("fpr", "False positive rate", matrix.fpr)
    sheet.mistake(
        "divided-by-flags",
        share(fp, matrix.flagged),
        "That is the false discovery rate, FP over the flags. Divide by the actual negatives.",
    )
    sheet.mistake(
        "divided-by-everyone",
        fp / matrix.total,
        "You divided FP by every case; divide by the actual negatives, FP + TN.",
    )
    sheet.mistake(
        "gave-specificity",
        matrix.specificity,
        "That is specificity, the share of negatives cleared. FPR is the share flagged.",
    )

    sheet.number("specificity", "Specificity", matrix.specificity, follow=lambda fpr: 1 - fpr)
    sheet.mistake(
        "gave-npv", matrix.npv, "That is NPV. Specificity divides TN by the actual negatives."
    )
    sheet.mistake(
        "gave-sensitivity",
        matrix.recall,
        "That is sensitivity, or recall. Specificity is its twin for the negatives.",
    )

    sheet.number("npv", "Negative predictive value (NPV)", matrix.npv)
    sheet.mistake(
        "gave-specificity",
        matrix.specificity,
        "That is specificity. NPV divides TN by the predicted negatives, TN + FN.",
    )

    sheet.number(
        "balanced_accuracy",
        "Balanced accuracy",
        matrix.balanced_accuracy,
        follow=lambda specificity: (matrix.recall + specificity) / 2,
    )
    sheet.mistake(
        "gave-accuracy",
        matrix.accuracy,
        "That is plain accuracy. Balanced accuracy is the mean of recall and specificity.",
    )
    sheet.mistake(
        "averaged-fpr",
        (matrix.recall + matrix.fpr) / 2,
        "You averaged recall with the FPR; average it with specificity, 1 − FPR.",
    )

    matrices.work_cells(sheet, matrix)
    sheet.step("FPR, FP/(FP + TN)", share_working(fp, tn), matrix.fpr)
    sheet.step("Specificity, TN/(TN + FP)", share_working(tn, fp), matrix.specificity)
    sheet.step("NPV, TN/(TN + FN)", share_working(tn, fn), matrix.npv)
    matrices.work_recall(sheet, matrix)
    sheet.step(
        "Balanced accuracy",
        fill("({} + {})/2", matrix.recall, matrix.specificity),
        matrix.balanced_accuracy,
    )
