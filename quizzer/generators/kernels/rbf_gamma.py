import numpy as np

from quizzer.generators.kit import Dice, Givens, OpenProbability, Positive, Sheet, figure, fill
from quizzer.generators.pictures.bumps import rbf_falloff


def draw(rng: Dice) -> Givens:
    return {
        "distance": rng.choice([0.2, 0.4, 0.5, 0.8, 1.2, 1.5, 2.5, 3, 4, 5, 6]),
        "similarity": rng.choice([0.01, 0.02, *rng.decimals(18, 0.05, 0.9, 0.05, distinct=True)]),
    }


def solve(sheet: Sheet, distance: Positive, similarity: OpenProbability) -> None:
    sheet.keep_tiny_values()
    exponent = -np.log(similarity)
    gamma = exponent / distance**2
    sigma = 1 / np.sqrt(2 * gamma)

    sheet.say(
        sheet.scenario.setting,
        f"Two points a Euclidean distance of {figure(distance, 7)} apart",
        f"should have a kernel value of {figure(similarity, 7)}.",
    )
    sheet.say(
        "Find γ. Then write the same kernel as a Gaussian bump of height 1, "
        "and find its standard deviation σ."
    )

    sheet.number("gamma", "γ", gamma)
    sheet.mistake(
        "not-squared", exponent / distance, "You divided by the distance; divide by its square."
    )
    sheet.mistake(
        "lost-minus", -gamma, "The sign is lost: ln K is negative, and γ = -ln K/distance²."
    )
    sheet.mistake("base-ten", gamma / np.log(10), "You used log₁₀; the natural log undoes exp.")
    sheet.mistake(
        "extra-half", 2 * gamma, "That is twice γ; the γ form, exp(-γ·distance²), has no ½."
    )

    sheet.number("sigma", "σ", sigma, follow=lambda gamma: 1 / np.sqrt(2 * gamma))
    sheet.mistake("variance", sigma**2, "That is σ² = 1/(2γ); take the square root.")
    sheet.mistake("lost-two", 1 / np.sqrt(gamma), "You left out the 2 of γ = 1/(2σ²).")

    sheet.step("K = exp(-γ·distance²), so γ = -ln K/distance².")
    sheet.step("γ", fill("-ln({})/{}**2", similarity, distance), gamma)
    sheet.step("The Gaussian exp(-distance²/(2σ²)) is the same kernel if γ = 1/(2σ²).")
    sheet.step("σ", fill("1/sqrt(2*{})", gamma), sigma)
    sheet.step("A larger γ means a shorter reach, and a boundary more able to overfit.")
    sheet.picture(rbf_falloff, distance, gamma)
