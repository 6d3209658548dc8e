from quizzer.generators.classification_metrics import matrices
from quizzer.generators.kit import Count, Dice, Givens, PositiveCount, Sheet, fill, require
from quizzer.maths.confusion import Confusion


def draw(rng: Dice) -> Givens:
    positives = rng.randrange(20, 85, 5)
    caught = round(positives * rng.uniform(0.5, 0.88))
    return {
        "total": rng.choice((200, 250, 400, 500, 1000)),
        "positives": positives,
        "flagged": caught + rng.randint(5, 60),
        "caught": caught,
    }


def solve(
    sheet: Sheet,
    total: PositiveCount,
    positives: PositiveCount,
    flagged: PositiveCount,
    caught: Count,
) -> None:
    fp, fn = flagged - caught, positives - caught
    tn = total - caught - fp - fn
    require(min(fp, fn) >= 0, "caught cannot exceed positives or flagged. Lower it.")
    require(tn >= 0, f"These counts need a total of at least {total - tn}. Raise it.")
    matrix = Confusion(caught, fp, fn, tn)

    story = sheet.scenario
    sheet.say(
        f"Of {total:,} {story.cases}, {positives:,} are {story.positive}, the positive class.",
        f"{story.model} flags {flagged:,} of the {total:,}, and {caught:,} of those flagged",
        f"really are {story.positive}.",
    )
    sheet.say("Give each metric as a number from 0 to 1.")

    misses_kept = "You took all those not flagged as true negatives; the misses are among them."
    sheet.integer("tn", "True negatives, a count", tn)
    sheet.mistake("misses-kept", matrix.cleared, misses_kept)
    sheet.mistake(
        "all-negatives", matrix.negatives, "That is every actual negative; take off those flagged."
    )
    sheet.mistake(
        "subtracted-twice",
        tn - caught,
        "You took off the positives and the flags, so the true positives went twice.",
    )

    sheet.number("accuracy", "Accuracy", matrix.accuracy, follow=lambda tn: (caught + tn) / total)
    sheet.mistake("misses-kept", (caught + matrix.cleared) / total, misses_kept)
    matrices.name_accuracy_slips(sheet, matrix)

    matrices.ask_precision(sheet, matrix)
    sheet.mistake(
        "flags-as-fp",
        caught / (caught + flagged),
        "You took every flag as a false positive; the flags already include the true ones.",
    )
    matrices.ask_recall(sheet, matrix)
    sheet.mistake(
        "positives-as-fn",
        caught / (caught + positives),
        "You took every actual positive as a miss; they already include those caught.",
    )

    sheet.step(f"Fill in the matrix first. Those rightly flagged are TP = {caught}.")
    sheet.step("FP, the other flags", fill("{} - {}", flagged, caught), fp)
    sheet.step("FN, the other positives", fill("{} - {}", positives, caught), fn)
    sheet.step("TN, all the rest", fill("{} - {} - {} - {}", total, caught, fp, fn), tn)
    matrices.work_accuracy(sheet, matrix)
    matrices.work_precision(sheet, matrix)
    matrices.work_recall(sheet, matrix)
