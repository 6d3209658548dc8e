import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Vector,
    figures,
    fill,
    not_zero,
    same_length,
    sum_of,
)
from quizzer.generators.neighbours.points import euclidean_working
from quizzer.maths.neighbours import minkowski


def draw(rng: Dice) -> Givens:
    size, least = rng.randint(3, 4), rng.scenario.least
    return {"a": rng.integers(size, least, 5), "b": rng.integers(size, least, 5)}


def solve(sheet: Sheet, a: Vector, b: Vector) -> None:
    same_length(a=a, b=b)
    not_zero(a=a, b=b)
    norms = minkowski(np.array([a, b]), 2)
    dot = float(a @ b)
    cosine = dot / norms.prod()
    sheet.avoid(abs(cosine) < 0.1)

    sheet.say(sheet.scenario.setting)
    sheet.say(f"As vectors, a = {figures(a, 7)} and b = {figures(b, 7)}.")

    sheet.vector("norms", "Euclidean lengths ‖a‖, then ‖b‖", norms)
    sheet.labels(["a", "b"])
    sheet.mistake("no-root", norms**2, "Those are the squared lengths; take their square roots.")
    sheet.mistake(
        "l1-norms",
        minkowski(np.array([a, b]), 1),
        "You added the entries' sizes; square them, add and take the root.",
    )

    sheet.number("cosine", "Cosine similarity", cosine, follow=lambda norms: dot / norms.prod())
    sheet.mistake("not-normalised", dot, "That is the dot product; divide it by ‖a‖ × ‖b‖.")
    sheet.mistake(
        "squared-norms",
        cosine / norms.prod(),
        "You divided by the squared lengths; take their square roots first.",
    )
    sheet.mistake(
        "cosine-distance", 1 - cosine, "That is the cosine distance, 1 minus the similarity."
    )
    sheet.mistake("norms-added", dot / norms.sum(), "You added the lengths; multiply them.")

    sheet.step("Cosine similarity is the dot product divided by both lengths.")
    sheet.step("‖a‖", euclidean_working(a), norms[0])
    sheet.step("‖b‖", euclidean_working(b), norms[1])
    sheet.step("a·b", sum_of("{}*{}", a, b), dot)
    sheet.step("Similarity", fill("{}/({}*{})", dot, *norms), cosine)
    sheet.step("Only the angle matters: doubling a or b would leave it unchanged.")
