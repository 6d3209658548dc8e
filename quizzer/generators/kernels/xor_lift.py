import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    Vector,
    figure,
    figures,
    fill,
    require,
    sum_of,
)


def draw(rng: Dice) -> Givens:
    # Positive multiples of this classifier, or of its mirror image, solve XOR on 0 and 1.
    scale = rng.sign() * rng.choice([1, 2, 3])
    return {
        "x": rng.decimals(2, 0.1, 1.2),
        "w": [2 * scale, 2 * scale, -4 * scale],
        "b": -scale,
    }


def solve(sheet: Sheet, x: Vector, w: Vector, b: Number) -> None:
    require(len(x) == 2, "The lift takes a point in the plane. Give x two entries.")
    require(len(w) == 3, "The lift has three features. Give w three entries.")
    features = np.append(x, x.prod())
    score = w @ features + b
    linear = w[:2] @ x + b
    sheet.avoid(abs(score) < 0.05)

    sheet.say(
        sheet.scenario.setting,
        "No line separates the classes, so each input is lifted to φ(x) = (x₁, x₂, x₁x₂).",
    )
    sheet.say(
        f"A linear classifier on φ has weights w = {figures(w, 7)} and bias b = {figure(b, 7)}.",
        f"A new input is x = {figures(x, 7)}.",
    )

    sheet.number("score", "Score of x, before taking its sign", score)
    sheet.mistake(
        "no-product", linear, "You left out the third feature, x₁x₂, the one that solves XOR."
    )
    sheet.mistake("no-bias", score - b, "You left out the bias; the score is w·φ(x) + b.")
    sheet.mistake(
        "added-inputs",
        linear + w[2] * x.sum(),
        "You added x₁ and x₂ for the third feature; multiply them.",
    )

    sheet.step("Lift the point, then score it as any linear model would: w·φ(x) + b.")
    sheet.step("x₁x₂", fill("{}*{}", *x), features[2])
    sheet.step("Score", fill("{} + {}", sum_of("{}*{}", w, features), b), score)
    sheet.step("The sign gives the class. The boundary is flat in φ but can curve in x.")
