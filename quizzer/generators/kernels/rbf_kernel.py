import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    NonNegative,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    same_length,
    sum_of,
    times,
)
from quizzer.generators.pictures.bumps import rbf_falloff


def draw(rng: Dice) -> Givens:
    size = rng.choice([2, 3])
    x = rng.integers(size, -2, 4)
    z = np.add(x, rng.integers(size, -3, 3, without=[0]))
    return {"x": x, "z": z, "gamma": rng.choice([0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5])}


def solve(sheet: Sheet, x: Vector, z: Vector, gamma: NonNegative) -> None:
    same_length(x=x, z=z)
    sheet.keep_tiny_values()
    squared, manhattan = np.sum((x - z) ** 2), np.abs(x - z).sum()
    kernel = np.exp(-gamma * squared)
    sheet.avoid(kernel < 0.02)

    sheet.say(sheet.scenario.setting, f"They are x = {figures(x, 7)} and z = {figures(z, 7)}.")
    sheet.say(f"Use the RBF kernel in its γ form (not σ), with γ = {figure(gamma, 7)}.")

    unsquared = "You used the distance itself; the kernel takes its square, so take no root."
    summed_first = "You added the gaps' sizes and then squared; square each gap, then add."
    sheet.number("squared_distance", "Squared Euclidean distance ‖x - z‖²", squared)
    sheet.mistake("not-squared", np.sqrt(squared), unsquared)
    sheet.mistake("manhattan", manhattan**2, summed_first)

    sheet.number(
        "kernel",
        "Kernel value K(x, z)",
        kernel,
        follow=lambda squared_distance: np.exp(-gamma * squared_distance),
    )
    sheet.mistake("not-squared", np.exp(-gamma * np.sqrt(squared)), unsquared)
    sheet.mistake(
        "lost-minus",
        np.exp(gamma * squared),
        "You lost the minus sign; K = exp(-γ‖x - z‖²) is never above 1.",
    )
    sheet.mistake("manhattan", np.exp(-gamma * manhattan**2), summed_first)
    sheet.mistake(
        "extra-half",
        np.sqrt(kernel),
        "You halved the exponent; γ = 1/(2σ²) already holds the ½ of the σ form.",
    )

    sheet.step("K = exp(-γ‖x - z‖²): 1 for identical points, fading to 0 with distance.")
    sheet.step("‖x - z‖²", sum_of("({} - {})**2", x, z), squared)
    sheet.step("K", fill("exp(-{}*{})", gamma, squared), kernel)
    sheet.picture(rbf_falloff, np.sqrt(squared), gamma)


TWIST = Twist("γ is doubled", given="gamma", change=times(2), part="kernel")
