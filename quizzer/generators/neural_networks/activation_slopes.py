from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    OneOf,
    OpenProbability,
    Sheet,
    ToldAs,
    figure,
    fill,
    require,
)
from quizzer.generators.kit.layers import curve, markers, span
from quizzer.picture import Plot

Activation = Annotated[str, OneOf("sigmoid", "tanh", "leaky-relu")]

TOLD_AS: ToldAs = {
    "activation": lambda activation: activation.replace("-", " "),
    "alpha": lambda alpha, activation: alpha if activation == "leaky-relu" else [],
}


def draw(rng: Dice) -> Givens:
    activation = rng.choice(["sigmoid", "tanh", "leaky-relu"])
    givens: Givens = {"activation": activation, "upstream": rng.sign() * rng.randint(2, 6)}
    if activation == "leaky-relu":
        value = rng.choice([-6, -5, -4, -3, -2, 2, 3, 4])
        return {**givens, "value": value, "alpha": rng.choice([0.01, 0.05, 0.1, 0.2])}
    sign = rng.sign() if activation == "tanh" else 1
    return {**givens, "value": sign * rng.decimal(0.1, 0.9)}


def solve(
    sheet: Sheet,
    activation: Activation,
    value: Number,
    upstream: Number,
    alpha: OpenProbability = 0.01,
) -> None:
    """`value` is the output of a sigmoid or tanh unit, or the input of a leaky ReLU."""
    if activation == "sigmoid":
        slope = _ask_sigmoid(sheet, value)
    elif activation == "tanh":
        slope = _ask_tanh(sheet, value)
    else:
        slope = _ask_leaky_relu(sheet, value, alpha)
    sheet.say(f"The gradient that arrives from the layer above is ∂L/∂a = {figure(upstream, 7)}.")

    sheet.number("gradient", "∂L/∂z", upstream * slope, follow=lambda slope: upstream * slope)
    sheet.mistake("added", upstream + slope, "You added. The chain rule multiplies ∂L/∂a by da/dz.")
    sheet.step("∂L/∂z", fill("{}*{}", upstream, slope), upstream * slope)


def _ask_sigmoid(sheet: Sheet, a: float) -> float:
    require(0 < a < 1, "A sigmoid's output lies between 0 and 1. Give a value in that range.")
    slope = a * (1 - a)
    sheet.say(
        sheet.scenario.setting,
        f"One unit computes a = sigmoid(z), and its **output** is a = {figure(a, 7)}.",
    )
    sheet.number("slope", "Slope da/dz", slope)
    sheet.mistake(
        "applied-again",
        _sigmoid(a) * (1 - _sigmoid(a)),
        "You applied the sigmoid again. The number is already its output, so use a(1 - a).",
    )
    sheet.mistake("tanh-formula", 1 - a**2, "1 - a² is the slope of tanh. A sigmoid's is a(1 - a).")
    sheet.step("A sigmoid with the output a has the slope a(1 - a), which is at most 0.25.")
    sheet.step("da/dz", fill("{}*(1 - {})", a, a), slope)
    sheet.picture(unit_on_curve, _sigmoid, "sigmoid", np.log(a / (1 - a)))
    return slope


def _ask_tanh(sheet: Sheet, a: float) -> float:
    require(-1 < a < 1, "The output of tanh lies between -1 and 1. Give a value in that range.")
    slope = 1 - a**2
    sheet.say(
        sheet.scenario.setting,
        f"One unit computes a = tanh(z), and its **output** is a = {figure(a, 7)}.",
    )
    sheet.number("slope", "Slope da/dz", slope)
    sheet.mistake(
        "applied-again",
        1 - np.tanh(a) ** 2,
        "You applied tanh again. The number is already its output, so use 1 - a².",
    )
    sheet.mistake(
        "sigmoid-formula", a * (1 - a), "a(1 - a) is the slope of a sigmoid. For tanh, use 1 - a²."
    )
    sheet.step("A tanh unit with the output a has the slope 1 - a², which is at most 1.")
    sheet.step("da/dz", fill("1 - {}**2", a), slope)
    sheet.picture(unit_on_curve, np.tanh, "tanh", np.arctanh(a))
    return slope


def _ask_leaky_relu(sheet: Sheet, z: float, alpha: float) -> float:
    require(z != 0, "A leaky ReLU has no slope at 0. Give a value other than 0.")
    slope, other = (1.0, alpha) if z > 0 else (alpha, 1.0)
    sheet.say(
        sheet.scenario.setting,
        f"One unit is a leaky ReLU, a = max(z, αz), with α = {figure(alpha, 7)}.",
        f"Its **input** is z = {figure(z, 7)}.",
    )
    sheet.number("slope", "Slope da/dz", slope)
    sheet.mistake("wrong-side", other, "The slope is 1 for a positive input and α for a negative.")
    sheet.mistake("output", slope * z, "That is the output a. The slope is the factor on z.")
    sheet.mistake(
        "plain-relu", 0, "A plain ReLU is flat there, but a leaky ReLU has the slope α.", when=z < 0
    )
    sheet.step("A leaky ReLU outputs z if z is positive, and αz if z is negative.")
    sheet.step("da/dz, which is a/z on either side", fill("{}/{}", slope * z, z), slope)
    sheet.picture(unit_on_curve, lambda inputs: np.maximum(inputs, alpha * inputs), "leaky ReLU", z)
    return slope


def _sigmoid(z: Any) -> Any:
    return 1 / (1 + np.exp(-z))


def unit_on_curve(activation: Callable[[Any], Any], name: str, z: float) -> Plot:
    across = span(-4, 4, z)
    layers = (curve(activation, across, name), markers(z, activation(z), "this unit"))
    heights = span(activation(np.array(across)))
    return Plot(layers, x_range=across, y_range=heights, x_label="z", y_label="a")
