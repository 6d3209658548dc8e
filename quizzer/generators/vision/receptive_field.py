from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    Sheet,
    Twist,
    fill,
    first_entry,
    plus,
    require,
)
from quizzer.generators.kit.layers import bars
from quizzer.maths import Array

Widths = Annotated[Array, Numbers(1, whole=True, least=1, most=100)]

LAYERS = ("First", "Second", "Third")
TWIST = Twist(
    "the first layer's stride is larger by 1", "strides", first_entry(plus(1)), part="field"
)


def draw(rng: Dice) -> Givens:
    return {
        "kernels": [rng.choice([3, 5, 7]), rng.choice([2, 3, 3, 5]), rng.choice([3, 3, 5, 7])],
        "strides": [rng.choice([1, 2, 2, 3]), rng.choice([1, 2, 2]), rng.choice([1, 2])],
    }


def solve(sheet: Sheet, kernels: Widths, strides: Widths) -> None:
    require(len(kernels) == len(strides) == 3, "Give three kernels and three strides.")
    jumps = np.cumprod(strides) / strides
    growth = (kernels - 1) * jumps
    fields = 1 + np.cumsum(growth)
    with_own_stride = 1 + np.cumsum((kernels - 1) * np.cumprod(strides))
    without_strides = 1 + np.cumsum(kernels - 1)
    sheet.avoid(jumps[-1] == 1)

    sheet.say(sheet.scenario.setting, "Its first three layers have no dilation.")
    sheet.table(["Layer", "Kernel width", "Stride"], *zip(LAYERS, kernels, strides, strict=True))
    sheet.say("Give widths in input pixels, for a unit that is far from the border.")

    def name_mistakes(layer: int) -> None:
        sheet.mistake(
            "added-kernels",
            kernels[: layer + 1].sum(),
            "You added the kernel widths. Each adds (k - 1) × the product of earlier strides.",
        )
        sheet.mistake(
            "own-stride",
            with_own_stride[layer],
            "You included each layer's own stride. A stride affects only the layers after it.",
            when=strides[: layer + 1].max() > 1,
        )
        sheet.mistake(
            "ignored-strides",
            without_strides[layer],
            "You ignored the strides. Multiply each k - 1 by the product of the earlier strides.",
            when=jumps[layer] > 1,
        )

    sheet.integer("second", "Width of the receptive field after the second layer", fields[1])
    name_mistakes(1)
    sheet.integer(
        "field",
        "Width of the receptive field after the third layer",
        fields[2],
        follow=lambda second: second + growth[2],
    )
    name_mistakes(2)

    sheet.step("Start from 1. Each layer adds (k - 1) × the product of the earlier strides.")
    sheet.step("First layer", fill("1 + ({} - 1)", kernels[0]), fields[0])
    sheet.step(
        "Second layer", fill("{} + ({} - 1)*{}", fields[0], kernels[1], strides[0]), fields[1]
    )
    sheet.step(
        "Third layer", fill("{} + ({} - 1)*{}*{}", fields[1], kernels[2], *strides[:2]), fields[2]
    )
    sheet.picture(bars, "Receptive field after each layer, in pixels", LAYERS, fields)
