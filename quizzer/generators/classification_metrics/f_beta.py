from quizzer.generators.classification_metrics.matrices import name_f1_slips
from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    Probability,
    Sheet,
    Twist,
    figure,
    fill,
    require,
)
from quizzer.maths.confusion import f_beta


def draw(rng: Dice) -> Givens:
    precision, recall = rng.shuffled([rng.decimal(0.1, 0.55, 0.05), rng.decimal(0.6, 0.95, 0.05)])
    return {"precision": precision, "recall": recall, "beta": rng.choice((0.5, 0.5, 2, 2, 3))}


def solve(sheet: Sheet, precision: Probability, recall: Probability, beta: Positive) -> None:
    require(precision or recall, "F1 is 0/0 when precision and recall are both 0. Raise one.")
    p, r, weight = precision, recall, beta**2
    f1, score = f_beta(p, r), f_beta(p, r, beta)

    sheet.say(
        sheet.scenario.setting,
        f"Its precision is {figure(p, 7)} and its recall is {figure(r, 7)}.",
    )
    sheet.say("Use the usual F-beta score, in which β above 1 favours recall.")

    sheet.number("f1", "F1", f1)
    name_f1_slips(sheet, p, r)

    sheet.number("f_beta", f"F-beta with β = {figure(beta)}", score)
    sheet.mistake(
        "weight-on-recall",
        f_beta(r, p, beta),
        "You put β² on recall. In the denominator it multiplies precision: β²P + R.",
    )
    sheet.mistake(
        "beta-not-squared", f_beta(p, r, beta**0.5), "You used β where the formula has β²."
    )
    sheet.mistake(
        "kept-two",
        2 * p * r / (weight * p + r),
        "You kept F1's leading 2; in general that factor is 1 + β².",
    )

    sheet.step("F-beta is (1 + β²)PR/(β²P + R), a weighted harmonic mean; F1 has β = 1.")
    sheet.step("F1", fill("2*{}*{}/({} + {})", p, r, p, r), f1)
    if p != r:
        sheet.step("The arithmetic mean is above F1", fill("({} + {})/2", p, r), (p + r) / 2)
    sheet.step("β²", fill("{}**2", beta), weight)
    sheet.step("F-beta", fill("(1 + {})*{}*{}/({}*{} + {})", weight, p, r, weight, p, r), score)
    if p != r and beta != 1 and p > 0 and r > 0:
        favoured = "recall" if beta > 1 else "precision"
        sheet.step(f"β = {figure(beta)} moves the score from F1 towards {favoured}.")


TWIST = Twist("β is inverted", given="beta", change=lambda beta: round(1 / beta, 2), part="f_beta")
