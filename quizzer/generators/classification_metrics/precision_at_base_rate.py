from quizzer.generators.classification_metrics.matrices import share_working
from quizzer.generators.kit import (
    Dice,
    Givens,
    OpenProbability,
    Probability,
    Sheet,
    Twist,
    figure,
    fill,
    require,
    times,
)
from quizzer.generators.pictures.rankings import precision_by_base_rate
from quizzer.maths.confusion import Confusion, share

IMAGINED_CASES = 10_000


def draw(rng: Dice) -> Givens:
    return {
        "recall": rng.decimal(0.6, 0.95, 0.05),
        "fpr": rng.choice((0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1)),
        "base_rate": rng.choice((0.1, 0.15, 0.2, 0.25, 0.3)),
        "new_base_rate": rng.choice((0.002, 0.005, 0.01, 0.02)),
    }


def solve(
    sheet: Sheet,
    recall: Probability,
    fpr: Probability,
    base_rate: OpenProbability,
    new_base_rate: OpenProbability,
) -> None:
    require(recall or fpr, "Precision is undefined (0/0) when recall and fpr are 0. Raise one.")
    before = Confusion.expected(recall, fpr, base_rate, IMAGINED_CASES)
    after = Confusion.expected(recall, fpr, new_base_rate, IMAGINED_CASES)

    story = sheet.scenario
    sheet.say(
        f"{story.model} has recall {figure(recall, 7)} and false positive rate {figure(fpr, 7)}.",
        f"In testing, {figure(100 * base_rate, 7)}% of {story.cases} are {story.positive},",
        f"the positive class. In use, {figure(100 * new_base_rate, 7)}% are.",
        "Its recall and false positive rate stay the same.",
    )
    sheet.say("Give each precision as a number from 0 to 1.")

    sheet.number("precision", "Precision in testing", before.precision)
    sheet.mistake(
        "gave-recall", recall, "That is recall, P(flag | positive). Precision is the reverse."
    )
    sheet.mistake(
        "no-base-rate",
        recall / (recall + fpr),
        "That is the precision with equal classes; weight each rate by the size of its class.",
    )
    sheet.mistake(
        "gave-specificity", 1 - fpr, "That is 1 − FPR, the specificity. Precision is TP/(TP + FP)."
    )
    _name_odds(sheet, before)

    sheet.number("new_precision", "Precision in use", after.precision)
    sheet.mistake(
        "unchanged",
        before.precision,
        "That is the precision in testing. Unlike recall and FPR, it moves with the base rate.",
    )
    sheet.mistake(
        "scaled",
        before.precision * new_base_rate / base_rate,
        "You scaled precision with the base rate; they are not proportional. Recount TP and FP.",
    )
    _name_odds(sheet, after)

    sheet.step(
        f"Picture {IMAGINED_CASES:,} cases: TP is recall × positives, FP is FPR × negatives."
    )
    for place, matrix in (("in testing", before), ("in use", after)):
        sheet.step(f"TP {place}", fill("{}*{}", recall, matrix.positives), matrix.tp)
        sheet.step(f"FP {place}", fill("{}*{}", fpr, matrix.negatives), matrix.fp)
        sheet.step(f"Precision {place}", share_working(matrix.tp, matrix.fp), matrix.precision)
    sheet.step("The ROC point is the same in both: it cannot show a change of base rate.")
    rates = {"in testing": base_rate, "in use": new_base_rate}
    sheet.picture(precision_by_base_rate, recall, fpr, rates)


def _name_odds(sheet: Sheet, matrix: Confusion) -> None:
    sheet.mistake(
        "gave-odds",
        share(matrix.tp, matrix.fp),
        "That is TP/FP; the denominator is every flag, TP + FP.",
    )


TWIST = Twist(
    "the false positive rate is halved", given="fpr", change=times(0.5), part="new_precision"
)
