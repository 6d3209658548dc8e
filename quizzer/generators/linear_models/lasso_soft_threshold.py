import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    NonNegative,
    Number,
    Sheet,
    Twist,
    figure,
    fill,
    times,
)
from quizzer.generators.kit.layers import guide, line, markers, span
from quizzer.maths import Array
from quizzer.picture import Ink, Plot


def draw(rng: Dice) -> Givens:
    return {
        "z": rng.sign() * rng.decimal(0.4, 1.6),
        "lambda1": rng.decimal(0.2, 1.1),
        "lambda2": rng.choice([0.25, 1, 1.5, 3, 4]),
    }


def solve(sheet: Sheet, z: Number, lambda1: NonNegative, lambda2: NonNegative) -> None:
    sheet.avoid(abs(z) == lambda1)
    survives = abs(z) > lambda1
    lasso = np.sign(z) * (abs(z) - lambda1) if survives else 0.0
    ridge, elastic = z / (1 + lambda2), lasso / (1 + lambda2)
    sheet.say(
        sheet.scenario.setting,
        "It has no intercept, and the feature is scaled so that xᵀx/n is 1.",
        f"The least-squares weight, xᵀy/n, is z = {figure(z, 7)}.",
    )
    sheet.say(
        "The objective is ‖y − xw‖²/(2n) + λ₁|w| + ½λ₂w²,",
        f"with λ₁ = {figure(lambda1, 7)} and λ₂ = {figure(lambda2, 7)}.",
    )

    sheet.number("ridge", "Best w with only the L2 penalty (ridge)", ridge)
    sheet.mistake(
        "doubled-penalty",
        z / (1 + 2 * lambda2),
        "The ½ cancels the 2 from differentiating w², so divide by 1 + λ₂.",
    )

    sheet.number("lasso", "Best w with only the L1 penalty (lasso)", lasso)
    sheet.mistake(
        "past-zero",
        z - np.sign(z) * lambda1,
        "You shrank the weight past 0; it stops at 0 when |z| is below λ₁.",
        when=not survives,
    )
    sheet.mistake(
        "not-shrunk",
        z,
        "The lasso also shrinks the weights that it keeps; move z towards 0 by λ₁.",
        when=survives,
    )
    sheet.mistake(
        "away-from-zero",
        z - lambda1,
        "You moved a negative weight away from 0; add λ₁ to shrink it.",
        when=survives and z < 0,
    )

    sheet.number(
        "elastic",
        "Best w with both penalties (elastic net)",
        elastic,
        follow=lambda lasso: lasso / (1 + lambda2),
    )
    sheet.mistake(
        "no-division",
        lasso,
        "That is the lasso weight; the L2 penalty divides it by 1 + λ₂.",
        when=survives,
    )

    sheet.step("L1 moves z towards 0 by λ₁, stopping at 0. L2 then divides by 1 + λ₂.")
    sheet.step("Ridge", fill("{}/(1 + {})", z, lambda2), ridge)
    sheet.step("Lasso", fill("min({} + {}, 0)" if z < 0 else "max({} - {}, 0)", z, lambda1), lasso)
    sheet.step("Elastic net", fill("{}/(1 + {})", lasso, lambda2), elastic)
    sheet.picture(shrinkage, z, lambda1, lambda2, np.array([ridge, lasso, elastic]))


def shrinkage(z: float, lambda1: float, lambda2: float, weights: Array) -> Plot:
    reach = 1.5 * max(abs(z), lambda1)
    corners = np.array([-reach, -lambda1, lambda1, reach])
    lasso = corners - np.clip(corners, -lambda1, lambda1)
    layers = (
        guide(corners, corners / (1 + lambda2), "ridge", Ink.THIRD),
        line(corners, lasso, "lasso"),
        line(corners, lasso / (1 + lambda2), "elastic net", Ink.SECOND),
        markers(z, weights),
    )
    up = span(lasso, corners / (1 + lambda2))
    return Plot(layers, span(corners), up, "z", "w", "The L1 penalty sets small weights to 0")


TWIST = Twist("z is tripled", given="z", change=times(3), part="lasso")
