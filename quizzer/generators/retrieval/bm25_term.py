from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    PositiveCount,
    Probability,
    Sheet,
    ToldAs,
    Twist,
    figure,
    fill,
    times,
)
from quizzer.generators.kit.layers import curve, from_zero, guide, markers
from quizzer.picture import Plot

TWIST = Twist(
    "the term occurs twice as often, in a document of the same length",
    given="f",
    change=times(2),
    part="score",
)
TOLD_AS: ToldAs = {"length": lambda length: f"document is {length:,} tokens long"}


def draw(rng: Dice) -> Givens:
    average = rng.choice((100, 200, 300, 400))
    return {
        "idf": rng.choice((1.5, 2, 3, 4, 5)),
        "f": rng.randint(1, 6),
        "length": round(average * rng.choice((0.5, 2, 3))),
        "average": average,
        "k1": rng.choice((1.2, 1.5, 2)),
        "b": rng.choice((0.5, 0.75)),
    }


def _score(f: float, idf: float, k1: float, factor: float) -> float:
    return idf * f * (k1 + 1) / (f + k1 * factor)


def saturation(f: float, idf: float, k1: float, factor: float) -> Plot:
    across, ceiling = (0.0, max(10.0, 2.0 * f)), idf * (k1 + 1)
    layers = (
        curve(lambda count: _score(count, idf, k1, factor), across, "score"),
        guide(across, ceiling, "limit"),
        markers(f, _score(f, idf, k1, factor), "this document"),
    )
    return Plot(
        layers, x_range=across, y_range=from_zero(ceiling), x_label="count f", y_label="score"
    )


def solve(
    sheet: Sheet,
    idf: Positive,
    f: PositiveCount,
    length: PositiveCount,
    average: Positive,
    k1: Positive,
    b: Probability,
) -> None:
    factor = 1 - b + b * length / average
    score, ceiling = _score(f, idf, k1, factor), idf * (k1 + 1)
    sheet.say(sheet.scenario.setting, "BM25 scores one query term in one document as")
    sheet.say("idf·f·(k₁ + 1)/(f + k₁·(1 − b + b·ℓ)),")
    sheet.say(
        "where ℓ is the document's length relative to the average.",
        f"The term has idf = {figure(idf, 7)}, and its count in the document is f = {f}.",
        f"The document is {length:,} tokens long, and the average is {figure(average, 7)}.",
        f"Use k₁ = {figure(k1, 7)} and b = {figure(b, 7)}.",
    )

    sheet.number("score", "The term's score", score)
    sheet.mistake(
        "no-length",
        _score(f, idf, k1, 1),
        "That is the score in a document of average length. Multiply k₁ by 1 − b + b·ℓ.",
    )
    sheet.mistake(
        "inverted-length",
        _score(f, idf, k1, 1 - b + b * average / length),
        "That has ℓ upside down. Divide the document's length by the average.",
    )

    sheet.number("ceiling", "Limit of the score as f grows, with ℓ fixed", ceiling)
    sheet.mistake("no-idf", k1 + 1, "That is the limit of the fraction alone. Multiply it by idf.")

    sheet.step("Find the length factor first. A longer document scores less for the same count.")
    sheet.step("1 − b + b·ℓ", fill("1 - {} + {}*{}/{}", b, b, length, average), factor)
    sheet.step("Score", fill("{}*{}*{}/({} + {}*{})", idf, f, k1 + 1, f, k1, factor), score)
    sheet.step("As f grows, f divided by the denominator tends to 1.")
    sheet.step("Limit", fill("{}*({} + 1)", idf, k1), ceiling)
    sheet.picture(saturation, f, idf, k1, factor)
