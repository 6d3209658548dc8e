from quizzer.generators.kit import (
    Dice,
    Givens,
    OpenProbability,
    Sheet,
    Twist,
    figure,
    fill,
    times,
)
from quizzer.generators.kit.layers import curve, guide, markers
from quizzer.picture import Plot

TWIST = Twist(
    "only half as many negatives were kept, and the score is the same",
    given="w",
    change=times(0.5),
    part="probability",
)


def draw(rng: Dice) -> Givens:
    q = rng.choice((0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.96, 0.98))
    w = rng.choice(
        (0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
    )
    return {"q": q, "w": w}


def solve(sheet: Sheet, q: OpenProbability, w: OpenProbability) -> None:
    sampled_odds = q / (1 - q)
    odds = w * sampled_odds
    probability = odds / (1 + odds)
    sheet.say(
        sheet.scenario.setting,
        f"It was trained on all the positives and a random fraction w = {figure(w, 7)} of the "
        "negatives, with no weights.",
        "It is calibrated on that sample.",
    )
    sheet.say(
        f"It gives a new case the probability q = {figure(q, 7)}. "
        "Correct this for the full population."
    )

    sheet.number("odds", "True odds of a positive, p/(1 − p)", odds)
    sheet.mistake(
        "uncorrected",
        sampled_odds,
        "Those are the odds in the sample. Multiply them by w to restore the missing negatives.",
    )
    sheet.mistake(
        "divided-by-w",
        sampled_odds / w,
        "Dropping negatives has already divided the odds by w. Multiply by w to undo that.",
    )

    sheet.number(
        "probability", "True probability p", probability, follow=lambda odds: odds / (1 + odds)
    )
    sheet.mistake(
        "scaled-probability",
        w * q,
        "That multiplies the probability by w. Multiply the odds by w, then convert them back.",
    )

    sheet.step("Dropping negatives divides the odds by w, so multiply them by w.")
    sheet.step("True odds", fill("{}*{}/(1 - {})", w, q, q), odds)
    sheet.step("True probability", fill("{}/(1 + {})", odds, odds), probability)
    sheet.picture(correction_curve, q, w)


def correction_curve(q: float, w: float) -> Plot:
    def corrected(score: float) -> float:
        return w * score / (w * score + 1 - score)

    unit = (0.0, 1.0)
    layers = (
        guide(unit, unit, "uncorrected"),
        curve(corrected, unit, "corrected"),
        markers(q, corrected(q), "this case"),
    )
    return Plot(layers, x_range=unit, y_range=unit, x_label="score q", y_label="true p")
