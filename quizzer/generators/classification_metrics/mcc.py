from math import sqrt

from quizzer.generators.classification_metrics import matrices
from quizzer.generators.kit import Count, Dice, Givens, Sheet, fill, product_of
from quizzer.maths.confusion import Confusion


def draw(rng: Dice) -> Givens:
    fp, fn = rng.integers(2, 2, 15, distinct=True)
    return {"tp": rng.randint(5, 30), "fp": fp, "fn": fn, "tn": rng.randrange(20, 95, 5)}


def solve(sheet: Sheet, tp: Count, fp: Count, fn: Count, tn: Count) -> None:
    matrix = Confusion(tp, fp, fn, tn)
    totals = {
        "tp + fp": matrix.flagged,
        "tp + fn": matrix.positives,
        "tn + fp": matrix.negatives,
        "tn + fn": matrix.cleared,
    }
    for cells, count in totals.items():
        matrices.require_cases("MCC", count, cells)
    root = sqrt(matrix.product_of_totals)
    sheet.avoid(abs(matrix.mcc) < 0.1)
    matrices.show_matrix(sheet, matrix)

    sheet.number("mcc", "Matthews correlation coefficient (MCC)", matrix.mcc)
    sheet.mistake(
        "no-root",
        matrix.determinant / matrix.product_of_totals,
        "You divided by the product of the four totals; divide by its square root.",
    )
    sheet.mistake(
        "added-products",
        (tp * tn + fp * fn) / root,
        "You added the two products; errors count against the score: TP·TN − FP·FN.",
    )
    sheet.mistake("reversed", -matrix.mcc, "The sign is reversed; the numerator is TP·TN − FP·FN.")

    sheet.step("MCC is (TP·TN − FP·FN)/√(the product of the four row and column totals).")
    matrices.work_cells(sheet, matrix)
    sheet.step("Numerator", fill("{}*{} - {}*{}", tp, tn, fp, fn), matrix.determinant)
    sheet.step("Denominator", f"sqrt({product_of('{}', totals.values())})", root)
    sheet.step("MCC", fill("{}/{}", matrix.determinant, root), matrix.mcc)
    sheet.step("It correlates prediction with truth: 1 is perfect, 0 chance, −1 all wrong.")
