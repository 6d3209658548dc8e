import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Iterations,
    Number,
    Sheet,
    Twist,
    counted,
    figure,
    fill,
    plus,
)
from quizzer.generators.kit.layers import drawable, paired_bars
from quizzer.picture import Bars

TWIST = Twist("there is one more layer", given="layers", change=plus(1), part="plain")


def draw(rng: Dice) -> Givens:
    factor = rng.choice([0.1, 0.2, 0.4, 0.5, 2, -0.2, -0.5])
    s = rng.choice([0.1, 0.2, 0.25, 0.5])
    return {
        "layers": rng.randint(3, 4),
        "w": round(factor / s, 10),
        "s": s,
        "upstream": rng.choice([1, 2, 4, 5, 8, 10, 20, 100]),
    }


def solve(sheet: Sheet, layers: Iterations, w: Number, s: Number, upstream: Number = 1) -> None:
    sheet.keep_tiny_values()
    factor = w * s
    plain, skip = upstream * factor**layers, upstream * (1 + factor) ** layers
    sheet.avoid(abs(w) > 5)
    sheet.say(
        sheet.scenario.setting,
        f"It is a chain of {counted(layers, 'layer')}, each of which maps a number h to f(wh).",
        f"Every layer has the weight w = {figure(w, 7)}. At the values in this forward pass,",
        f"the activation f has the slope s = {figure(s, 7)} in every layer.",
    )
    sheet.say(
        f"The gradient of the loss at the chain's output is {figure(upstream, 7)}.",
        "With skip connections, each layer would map h to h + f(wh) instead.",
        "Assume that the slopes and the output's gradient would stay the same.",
    )

    sheet.number("plain", "Gradient at the input, without skip connections", plain)
    sheet.mistake(
        "layers-added",
        upstream * layers * factor,
        "You added the layers' slopes. The chain rule multiplies them.",
    )
    sheet.mistake(
        "no-activation",
        upstream * w**layers,
        "You left out the activation's slope. Each layer multiplies the gradient by ws.",
    )

    sheet.number("skip", "Gradient at the input, with skip connections", skip)
    sheet.mistake(
        "one-skip",
        upstream + plain,
        "That has one skip around the whole chain. With one around each layer, each gives 1 + ws.",
    )
    sheet.mistake(
        "layers-added",
        upstream * layers * (1 + factor),
        "You added the layers' slopes. Multiply by 1 + ws once for each layer.",
    )

    sheet.step("Each layer multiplies the gradient by ws, or by 1 + ws if it has a skip.")
    sheet.step("ws", fill("{}*{}", w, s), factor)
    sheet.step("Without skips", fill("{}*{}**{}", upstream, factor, layers), plain)
    sheet.step("With skips", fill("{}*(1 + {})**{}", upstream, factor, layers), skip)
    sheet.step("When ws is small, a skip keeps the factor near 1, so the gradient survives.")
    sheet.picture(gradient_by_depth, upstream, factor, layers)


def gradient_by_depth(upstream: float, factor: float, layers: int) -> Bars:
    drawable(layers <= 8)
    depths = np.arange(1, layers + 1)
    plain, skips = upstream * factor**depths, upstream * (1 + factor) ** depths
    series = {"plain": np.abs(plain), "skips": np.abs(skips)}
    labels = [counted(depth, "layer") for depth in range(1, layers + 1)]
    return paired_bars("The size of the gradient on its way back", labels, series)
