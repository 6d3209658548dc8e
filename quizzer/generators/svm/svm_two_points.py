import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Vector,
    different,
    figures,
    fill,
    indexed,
    same_length,
    sum_of,
)
from quizzer.generators.pictures.plane import signed_points, svm_margin
from quizzer.maths.margins import two_point_svm


def draw(rng: Dice) -> Givens:
    negative = rng.integers(2, -3, 4)
    # Each gap's squared length divides a power of ten, so w and b are short decimals.
    gap = rng.shuffled(rng.choice([(1, 2), (2, 2), (1, 3), (2, 4), (3, 4), (4, 4), (2, 6)]))
    return {"positive": np.add(negative, [rng.sign() * size for size in gap]), "negative": negative}


def solve(sheet: Sheet, positive: Vector, negative: Vector) -> None:
    same_length(positive=positive, negative=negative)
    different(positive=positive, negative=negative)
    sheet.keep_tiny_values()
    svm = two_point_svm(positive, negative)
    gap, midpoint = svm.gap, (positive + negative) / 2
    # Distant points make w truly tiny, but a tiny b is only rounding error.
    b = round(svm.b, 12)

    sheet.say(
        sheet.scenario.setting,
        f"The positive point (y = +1) is {figures(positive, 7)}",
        f"and the negative point (y = -1) is {figures(negative, 7)}.",
    )
    sheet.say("Find the hard-margin SVM f(x) = w·x + b, scaled so that y·f(x) = 1 at both points.")

    # Each slip gives the right boundary, with w and b both out by a factor.
    slips = [
        (
            "raw-difference",
            svm.squared_distance / 2,
            "You took w as the gap d between the points; scale it to 2d/‖d‖² so that y·f = 1.",
        ),
        (
            "unit-normal",
            svm.width / 2,
            "You gave w length 1; y·f = 1 needs w = 2d/‖d‖², for the gap d between the points.",
        ),
        (
            "swapped-classes",
            -1,
            "The classes are swapped; w points from the negative point to the positive.",
        ),
        (
            "lost-two",
            0.5,
            "That is half the size: f climbs by 2, from -1 to +1, so w = 2d/‖d‖² for the gap d.",
        ),
    ]
    sheet.vector("w", "Weights w", svm.w)
    for slip, factor, explanation in slips:
        sheet.mistake(slip, factor * svm.w, explanation)

    sheet.number("b", "Bias b", b, follow=lambda w: -(w @ midpoint))
    for slip, factor, explanation in slips[:2]:
        sheet.mistake(slip, factor * b, explanation)
    sheet.mistake(
        "wrong-sign",
        -b,
        "The sign is flipped: b = -w·midpoint, with w pointing towards the positive point.",
    )

    sheet.number(
        "width", "Full width of the margin", svm.width, follow=lambda w: 2 / np.sqrt(w @ w)
    )
    sheet.mistake(
        "half-width", svm.width / 2, "That is one side of the margin; the full width is 2/‖w‖."
    )
    sheet.mistake(
        "squared",
        svm.squared_distance,
        "That is the squared distance between the points; take the root.",
    )
    sheet.mistake("norm", 2 / svm.width, "That is ‖w‖ itself; the width is 2/‖w‖.")

    sheet.step("f climbs by 2 along the gap d between the points, so w = 2d/‖d‖².")
    sheet.step(f"d = positive - negative = {figures(gap)}")
    sheet.step("‖d‖²", sum_of("{}**2", gap), svm.squared_distance)
    for i, weight in enumerate(svm.w):
        sheet.step(indexed("w", i + 1), fill("2*{}/{}", gap[i], svm.squared_distance), weight)
    sheet.step(f"The boundary f = 0 passes through the midpoint m = {figures(midpoint, 7)}.")
    sheet.step("b, which is -w·m", f"-({sum_of('{}*{}', svm.w, midpoint)})", b)
    sheet.step("Width, 2/‖w‖ or simply ‖d‖", fill("sqrt({})", svm.squared_distance), svm.width)
    points, y = np.array([positive, negative]), np.array([1, -1])
    sheet.sketch(signed_points, points, y)
    sheet.picture(svm_margin, points, y, svm.w, b)
