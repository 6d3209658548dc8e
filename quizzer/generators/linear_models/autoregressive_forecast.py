from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Numbers,
    Sheet,
    Twist,
    figure,
    fill,
    plus,
    require,
)
from quizzer.generators.kit.layers import guide, line, markers, span
from quizzer.picture import Ink, Plot

Horizon = Annotated[int, Numbers(whole=True, least=1, most=50)]


def draw(rng: Dice) -> Givens:
    phi = rng.choice([-0.5, 0.4, 0.5, 0.6, 0.7, 0.8])
    mean = rng.choice([40, 50, 60, 80])
    last = mean + rng.sign() * rng.choice([10, 20, 30])
    return {"c": round(mean * (1 - phi)), "phi": phi, "last": last, "h": rng.randint(2, 3)}


def solve(sheet: Sheet, c: Number, phi: Number, last: Number, h: Horizon) -> None:
    require(abs(phi) < 1, "The series has no long-run mean. Give phi strictly between -1 and 1.")
    mean = c / (1 - phi)
    forecast = mean + phi**h * (last - mean)
    sheet.say(
        sheet.scenario.setting,
        "The AR(1) model is yₜ = c + φ·yₜ₋₁ + noise, where the noise is independent with mean 0.",
    )
    sheet.say(
        f"The intercept is c = {figure(c, 7)}, and φ = {figure(phi, 7)}.",
        f"The latest value is {figure(last, 7)}, and the horizon is h = {h}.",
    )

    sheet.number("mean", "Long-run mean of the series", mean)
    sheet.mistake("intercept", c, "That is the intercept; the mean solves μ = c + φμ.")
    sheet.mistake(
        "flipped-sign", c / (1 + phi), "You divided by 1 + φ; solving μ = c + φμ gives c/(1 − φ)."
    )

    sheet.number(
        "forecast",
        "Forecast h steps after the latest value",
        forecast,
        follow=lambda mean: mean + phi**h * (last - mean),
    )
    sheet.mistake(
        "one-step",
        c + phi * last,
        "That is one step ahead; apply the model h times, feeding each forecast back in.",
    )
    sheet.mistake(
        "intercept-once",
        c + phi**h * last,
        "You added the intercept only once; it is added at every step.",
    )

    sheet.step("The mean solves μ = c + φμ, and each step multiplies the gap from μ by φ.")
    sheet.step("Mean", fill("{}/(1 - {})", c, phi), mean)
    sheet.step("Forecast", fill("{} + {}**{}*({} - {})", mean, phi, h, last, mean), forecast)
    sheet.picture(back_to_the_mean, mean, phi, last, h)


def back_to_the_mean(mean: float, phi: float, last: float, h: int) -> Plot:
    steps = np.arange(h + 6)
    path = mean + phi**steps * (last - mean)
    across = span(steps)
    layers = (
        guide(across, mean, "long-run mean", Ink.SECOND),
        line(steps, path, "forecasts"),
        markers(h, path[h]),
    )
    title = "The forecast returns to the mean"
    return Plot(layers, across, span(path, mean), "steps ahead", "y", title)


TWIST = Twist("the horizon is one step longer", given="h", change=plus(1), part="forecast")
