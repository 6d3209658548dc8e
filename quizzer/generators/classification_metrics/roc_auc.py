from math import comb

from quizzer.generators.kit import (
    Dice,
    Givens,
    Labels,
    Sheet,
    Twist,
    Vector,
    added,
    both_classes,
    counted,
    figure,
    fill,
    same_length,
    times,
)
from quizzer.generators.pictures.rankings import roc_staircase
from quizzer.maths.roc import ranked_pairs


def draw(rng: Dice) -> Givens:
    n = rng.randint(6, 8)
    scores = sorted(rng.decimals(n, 0.05, 0.95, 0.05, distinct=True), reverse=True)
    labels = rng.labels(n, (0, 1), least=3)
    if rng.chance(0.5):
        i = rng.choice([i for i in range(n - 1) if labels[i] != labels[i + 1]])
        scores[i + 1] = scores[i]
    return {"scores": scores, "labels": labels}


def solve(sheet: Sheet, scores: Vector, labels: Labels) -> None:
    same_length(scores=scores, labels=labels)
    both_classes(labels=labels)
    ranked = ranked_pairs(scores, labels)
    wins, pairs, ties = ranked.wins, ranked.pairs, ranked.tied.sum()
    sheet.avoid(not 0.5 < ranked.auc < 1)

    sheet.say(sheet.scenario.setting, "A higher score means more likely positive.")
    sheet.table(["Example", *range(1, len(scores) + 1)], ["Score", *scores], ["Label", *labels])
    sheet.say(
        "Pair each positive with each negative.",
        "The pair is a win when the positive scores higher; a tie counts ½.",
    )

    slips = []
    if ties > 0:
        slips += [
            ("tie-as-loss", wins - ties / 2, "You counted a tie as a loss; it is half a win."),
            ("tie-as-win", wins + ties / 2, "You counted a tie as a whole win; it is half of one."),
        ]
    other_side = "You counted the pairs that the negative wins; count the positive's wins."
    slips.append(("reversed", pairs - wins, other_side))
    sheet.number("winning_pairs", "Winning pairs", wins)
    sheet.exact()
    for slip, count, explanation in slips:
        sheet.mistake(slip, count, explanation)

    sheet.number(
        "roc_auc", "ROC-AUC", ranked.auc, follow=lambda winning_pairs: winning_pairs / pairs
    )
    for slip, count, explanation in slips:
        sheet.mistake(slip, count / pairs, explanation)
    sheet.mistake(
        "all-pairs",
        wins / comb(len(scores), 2),
        "You divided by every pair of examples; divide by positives × negatives.",
    )
    sheet.mistake(
        "divided-by-examples",
        wins / len(scores),
        "You divided by the number of examples; divide by positives × negatives.",
    )

    sheet.step("ROC-AUC is the share of positive-negative pairs that the positive wins.")
    for score, beaten, tied in zip(ranked.positives, ranked.beaten, ranked.tied, strict=True):
        text = f"The positive at {figure(score, 7)} beats {counted(beaten, 'negative')}"
        if tied:
            sheet.step(
                f"{text} and ties {tied}", fill("{} + {}/2", beaten, tied), beaten + tied / 2
            )
        else:
            sheet.step(f"{text}.")
    sheet.step("Winning pairs", added(ranked.beaten + ranked.tied / 2), wins)
    sheet.step(
        "Pairs, positives × negatives",
        fill("{}*{}", len(ranked.positives), len(ranked.negatives)),
        pairs,
    )
    sheet.step("ROC-AUC", fill("{}/{}", wins, pairs), ranked.auc)
    sheet.picture(roc_staircase, scores, labels, ranked.auc)


TWIST = Twist("every score is halved", given="scores", change=times(0.5), part="roc_auc")
