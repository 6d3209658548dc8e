from itertools import combinations

import numpy as np

from quizzer.generators.classification_metrics.matrices import work_f1
from quizzer.generators.kit import CountMatrix, Dice, Givens, Sheet, fill, mean_of, require
from quizzer.maths.confusion import one_against_rest


def draw(rng: Dice) -> Givens:
    # These are the classes' values of 2TP + FP + FN. Half their sum, the total, is round too.
    denominators = rng.shuffled(rng.choice([(20, 40, 100), (20, 80, 100), (10, 40, 50)]))
    # The classes' counts of errors are all even when those of the pairs are all even or all odd.
    confusions = rng.choice([(2, 4), (1, 3)])
    matrix = np.zeros((3, 3), dtype=int)
    for i, j in combinations(range(3), 2):
        errors = rng.choice(confusions)
        matrix[i, j] = rng.randint(0, errors)
        matrix[j, i] = errors - matrix[i, j]
    hits = (denominators - matrix.sum(axis=0) - matrix.sum(axis=1)) // 2
    return {"matrix": matrix + np.diag(hits)}


def solve(sheet: Sheet, matrix: CountMatrix) -> None:
    square = len(matrix) == matrix.shape[1] > 1
    require(square, "matrix must be square. Give a row and a column for each of 2 or more classes.")
    classes = one_against_rest(matrix)
    for number, own in enumerate(classes, 1):
        require(
            own.flagged + own.positives,
            f"Class {number} never occurs and is never predicted, so its F1 is 0/0. Leave it out.",
        )
    scores = np.array([own.f1 for own in classes])
    macro, micro = scores.mean(), matrix.trace() / matrix.sum()
    numbers = range(1, len(matrix) + 1)

    sheet.say(sheet.scenario.setting)
    sheet.table(
        ["Count", *(f"Predicted {number}" for number in numbers)],
        *([f"Actually {number}", *row] for number, row in zip(numbers, matrix, strict=True)),
    )
    sheet.say("Score each class against the rest. Macro-F1 is built from the classes' F1s.")

    sheet.vector("per_class", "F1 of each class, in class order", scores)
    sheet.mistake(
        "gave-recall",
        [own.recall for own in classes],
        "Those are the recalls. F1 also counts the false positives, down the class's column.",
    )
    sheet.mistake(
        "gave-precision",
        [own.precision for own in classes],
        "Those are the precisions. F1 also counts the misses, along the class's row.",
    )

    sheet.number("macro", "Macro-F1", macro, follow=lambda per_class: per_class.mean())
    sheet.mistake(
        "weighted",
        np.average(scores, weights=matrix.sum(axis=1)),
        "That weights each class by its size; macro-F1 gives every class the same weight.",
    )
    sheet.number("micro", "Micro-F1", micro)
    sheet.mistake(
        "gave-macro", macro, "That is macro-F1. Micro-F1 pools TP, FP and FN, then takes one F1."
    )

    sheet.step("A class's F1 is 2TP/(2TP + FP + FN), with FP in its column, FN in its row.")
    for number, own in zip(numbers, classes, strict=True):
        work_f1(sheet, own, f"Class {number}")
    sheet.step("Macro-F1, their plain mean", mean_of("{}", scores), macro)
    sheet.step("Pooled, each error is one FP and one FN, so micro-F1 equals accuracy.")
    sheet.step("Micro-F1", fill("{}/{}", matrix.trace(), matrix.sum()), micro)
