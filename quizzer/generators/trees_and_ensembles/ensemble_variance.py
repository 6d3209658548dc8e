from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    PositiveCount,
    Probability,
    Sheet,
    Twist,
    counted,
    figure,
    fill,
    times,
)
from quizzer.generators.kit.layers import curve, from_zero, guide, markers
from quizzer.picture import Plot

TWIST = Twist("there are twice as many models", given="models", change=times(2), part="variance")


def draw(rng: Dice) -> Givens:
    return {
        "models": rng.choice((4, 5, 10, 20, 25)),
        "v": rng.choice((2, 4, 5, 8, 10, 20, 40, 50, 100)),
        "rho": rng.decimal(0.1, 0.8),
    }


def solve(sheet: Sheet, models: PositiveCount, v: Positive, rho: Probability) -> None:
    floor, removable = rho * v, (1 - rho) * v
    variance = floor + removable / models

    sheet.say(sheet.scenario.setting, f"It takes the plain average of {counted(models, 'model')}.")
    sheet.say(
        f"At one input, each model's prediction has the variance v = {figure(v, 7)},",
        f"and every pair of predictions has the correlation ρ = {figure(rho, 7)}.",
    )

    sheet.number("variance", "Variance of the average", variance)
    sheet.mistake(
        "independent",
        v / models,
        "That holds for uncorrelated models. Averaging does not reduce the shared part, ρv.",
    )
    sheet.mistake(
        "floor-only",
        floor,
        "That is the limit for many models. Add (1 − ρ)v divided by the number of models.",
    )
    sheet.mistake(
        "whole-variance",
        floor + v / models,
        "Only (1 − ρ)v is divided by the number of models, not the whole of v.",
    )

    sheet.number("limit", "Its limit as the number of models grows", floor)
    sheet.mistake(
        "vanishes",
        0,
        "The variance tends to 0 only if the models are uncorrelated. The part ρv remains.",
    )

    sheet.step("The average of B models has the variance ρv + (1 − ρ)v/B.")
    sheet.step("Variance", fill("{}*{} + (1 - {})*{}/{}", rho, v, rho, v, models), variance)
    sheet.step("The second term tends to 0, which leaves", fill("{}*{}", rho, v), floor)
    sheet.picture(variance_by_size, models, floor, removable)


def variance_by_size(models: int, floor: float, removable: float) -> Plot:
    across = (1.0, 2.0 * models)
    layers = (
        curve(lambda size: floor + removable / size, across, "variance"),
        guide(across, floor, "limit"),
        markers(models, floor + removable / models, "this ensemble"),
    )
    return Plot(
        layers,
        x_range=from_zero(across),
        y_range=from_zero(floor + removable),
        x_label="models",
        y_label="variance",
    )
