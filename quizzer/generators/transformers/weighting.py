"""The softmax that turns attention scores into weights, written out for a solution."""

from quizzer.generators.kit import Sheet, figure, fill, sum_of
from quizzer.maths import Array
from quizzer.maths.softmax import softmax

POWERS_OF_E = "You may use e ≈ 2.718, e² ≈ 7.389 and e³ ≈ 20.09."


def show_weights(sheet: Sheet, scores: Array) -> None:
    working = softmax(scores)
    if working.shift:
        sheet.step(f"Subtract {figure(working.shift)} from each score, which changes no weight.")
    sheet.step("Sum of exponentials", sum_of("exp({})", working.shifted), working.total)
    for number, (score, weight) in enumerate(zip(working.shifted, working.probs, strict=True), 1):
        sheet.step(f"Weight {number}", fill("exp({})/{}", score, working.total), weight)
