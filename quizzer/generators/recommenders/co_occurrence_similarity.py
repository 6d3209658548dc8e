import numpy as np

from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    PositiveCount,
    Sheet,
    ToldAs,
    Twist,
    counted,
    fill,
    require,
    times,
)

TWIST = Twist(
    "item B has four times as many users, and the overlap is unchanged",
    given="b",
    change=times(4),
    part="cosine",
)
TOLD_AS: ToldAs = {
    "a": lambda a: f"Item A has {a:,}",
    "b": lambda b: f"item B has {b:,}",
    "both": lambda both: f"have {both:,}",
}


def draw(rng: Dice) -> Givens:
    # Each count is the same multiple of a square, so that √(ab) is a whole number.
    scale = rng.choice([5, 10, 20])
    a, b = (scale * root**2 for root in rng.integers(2, 2, 6, distinct=True))
    return {"a": a, "b": b, "both": rng.randrange(5, min(a, b), 5)}


def solve(sheet: Sheet, a: PositiveCount, b: PositiveCount, both: Count) -> None:
    require(both <= min(a, b), "The overlap is larger than one item's count. Make both smaller.")
    jaccard, cosine = both / (a + b - both), both / np.sqrt(float(a * b))
    sheet.say(
        sheet.scenario.setting,
        f"Item A has {counted(a, 'user')} and item B has {counted(b, 'user')}.",
        f"They have {counted(both, 'user')} in common.",
    )
    sheet.say("Each item is a vector with a 1 for each of its users and a 0 for everyone else.")

    sheet.number("jaccard", "Jaccard similarity of A and B", jaccard)
    sheet.mistake(
        "overlap-twice",
        both / (a + b),
        "You counted the shared users twice. Subtract the overlap once to get the union.",
    )

    sheet.number("cosine", "Cosine similarity of A and B", cosine)
    sheet.mistake(
        "no-root",
        both / (a * b),
        "You divided by the product of the counts. A vector's length is the root of its count.",
    )

    sheet.step("Jaccard similarity is the size of the intersection over the size of the union.")
    sheet.step("Jaccard", fill("{}/({} + {} - {})", both, a, b, both), jaccard)
    sheet.step("The dot product counts the shared users, and each length is the root of a count.")
    sheet.step("Cosine", fill("{}/sqrt({}*{})", both, a, b), cosine)
