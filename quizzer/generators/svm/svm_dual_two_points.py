import numpy as np

from quizzer.generators.kit import (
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
from quizzer.generators.svm.svm_two_points import draw
from quizzer.maths.margins import two_point_svm

__all__ = ["draw", "solve"]


def solve(sheet: Sheet, positive: Vector, negative: Vector) -> None:
    same_length(positive=positive, negative=negative)
    different(positive=positive, negative=negative)
    sheet.keep_tiny_values()
    svm = two_point_svm(positive, negative)
    alpha = 2 / svm.squared_distance

    sheet.say(
        sheet.scenario.setting,
        f"They are {figures(positive, 7)}, with y = +1, and {figures(negative, 7)}, with y = -1.",
    )
    sheet.say(
        "Solve the hard-margin dual: maximise Σαᵢ - ½‖Σαᵢyᵢxᵢ‖², with every αᵢ ≥ 0 and Σαᵢyᵢ = 0."
    )

    sheet.number("alpha", "The positive point's multiplier α", alpha)
    sheet.mistake(
        "counted-once", alpha / 2, "That is half the value: Σαᵢ is 2α, one for each point."
    )
    sheet.mistake(
        "not-squared",
        2 / svm.width,
        "You divided by the distance between the points; use its square.",
    )
    sheet.mistake("total", 2 * alpha, "That is both multipliers together; each is half of it.")

    sheet.vector("w", "Weights w", svm.w, follow=lambda alpha: alpha * svm.gap)
    sheet.mistake(
        "no-labels",
        alpha * (positive + negative),
        "You left out the labels; w = Σαᵢyᵢxᵢ subtracts the negative point.",
    )
    sheet.mistake(
        "no-multipliers", svm.gap, "That is the gap between the points; multiply it by α."
    )

    sheet.step("Σαᵢyᵢ = 0 makes the multipliers equal, so the dual has one unknown, α.")
    sheet.step("For the gap d between the points, it is 2α - ½α²‖d‖².")
    sheet.step(f"d = positive - negative = {figures(svm.gap)}")
    sheet.step("‖d‖²", sum_of("{}**2", svm.gap), svm.squared_distance)
    sheet.step("The α at which the slope 2 - α‖d‖² is 0", fill("2/{}", svm.squared_distance), alpha)
    sheet.step("Then w = Σαᵢyᵢxᵢ = αd.")
    for i, (entry, weight) in enumerate(zip(svm.gap, svm.w, strict=True), 1):
        sheet.step(indexed("w", i), fill("{}*{}", alpha, entry), weight)
    points, y = np.array([positive, negative]), np.array([1, -1])
    sheet.sketch(signed_points, points, y)
    sheet.picture(svm_margin, points, y, svm.w, svm.b)
