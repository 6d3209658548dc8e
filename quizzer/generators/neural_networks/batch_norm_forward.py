from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    OneOf,
    Positive,
    Sheet,
    ToldAs,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    require,
)
from quizzer.generators.neural_networks.normalising import (
    four_values,
    show_mean_and_variance,
    standardising,
)

Mode = Annotated[str, OneOf("training", "evaluation")]

TOLD_AS: ToldAs = {"mode": lambda mode: f"{mode} mode"}
TWIST = Twist(
    "the layer is switched to its other mode",
    given="mode",
    change=lambda mode: "evaluation" if mode == "training" else "training",
    part="output",
)


def draw(rng: Dice) -> Givens:
    sd = rng.choice([2, 3, 4, 5])
    return {
        "x": four_values(rng, rng.randint(2, 9), sd),
        "gamma": rng.choice([3, 6] if sd == 3 else [0.5, 2, 3, 4]),
        "beta": rng.sign() * rng.randint(1, 4),
        "running_mean": rng.randint(1, 9),
        "running_variance": rng.choice([4, 16, 25]),
        "mode": rng.choice(["training", "training", "evaluation"]),
    }


def solve(
    sheet: Sheet,
    x: Vector,
    gamma: Number,
    beta: Number,
    running_mean: Number,
    running_variance: Positive,
    mode: Mode,
) -> None:
    training = mode == "training"
    require(not training or np.ptp(x), "x has no variance. Give at least two different values.")
    by_batch = (x[0] - x.mean()) / x.std()
    by_running = (x[0] - running_mean) / np.sqrt(running_variance)
    mean, variance = (x.mean(), x.var()) if training else (running_mean, running_variance)
    normalised = by_batch if training else by_running
    output = gamma * normalised + beta

    sheet.say(
        sheet.scenario.setting,
        f"One feature takes the values x = {figures(x, 7)} across a batch.",
        f"It enters batch normalisation in **{mode} mode**.",
    )
    sheet.say(
        f"The layer has the scale γ = {figure(gamma, 7)} and the shift β = {figure(beta, 7)}.",
        f"Its running mean is {figure(running_mean, 7)}, and its running variance is",
        f"{figure(running_variance, 7)}. The variance of a batch divides by n. Ignore ε.",
    )

    sheet.number("normalised", "First example's normalised value, before γ and β", normalised)
    sheet.mistake(
        "no-root", (x[0] - mean) / variance, "You divided by the variance. Use its square root."
    )
    if training:
        sheet.mistake(
            "sample-variance",
            (x[0] - mean) / x.std(ddof=1),
            "You divided the squared deviations by n - 1. Divide them by n.",
        )
        sheet.mistake(
            "running-statistics",
            by_running,
            "Training mode uses the batch's own mean and variance.",
        )
        sheet.step("Training mode standardises with the mean and variance of the batch.")
        show_mean_and_variance(sheet, x)
    else:
        sheet.mistake(
            "batch-statistics", by_batch, "Evaluation mode uses the running mean and variance."
        )
        sheet.step("Evaluation mode standardises with the running mean and variance.")

    sheet.number(
        "output", "First example's output", output, lambda normalised: gamma * normalised + beta
    )
    sheet.mistake(
        "shift-first", gamma * (normalised + beta), "Multiply by γ first, and then add β."
    )

    sheet.step("Normalised value", standardising(x[0], mean, variance), normalised)
    sheet.step("Output", fill("{}*{} + {}", gamma, normalised, beta), output)
