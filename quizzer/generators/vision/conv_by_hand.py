import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    Number,
    Sheet,
    Twist,
    figure,
    figures,
    fill,
    require,
    sum_of,
    times,
)
from quizzer.generators.vision.grids import show_grid

TWIST = Twist("every weight of the kernel is doubled", "kernel", times(2), part="top_left")


def draw(rng: Dice) -> Givens:
    return {
        "image": [rng.integers(3, 0, 5) for _ in range(3)],
        "kernel": [rng.integers(2, -2, 3) for _ in range(2)],
        "bias": rng.choice([-3, -2, -1, 1, 2, 3]),
    }


def solve(sheet: Sheet, image: Matrix, kernel: Matrix, bias: Number) -> None:
    require(image.shape == (3, 3), "Give the image as three rows of three numbers.")
    require(kernel.shape == (2, 2), "Give the kernel as two rows of two numbers.")

    sheet.say(sheet.scenario.setting)
    show_grid(sheet, image)
    sheet.say(
        f"The kernel has the top row {figures(kernel[0], 7)}",
        f"and the bottom row {figures(kernel[1], 7)}. The bias is {figure(bias, 7)}.",
        "Use a stride of 1, no padding and no activation, and do not flip the kernel.",
    )
    sheet.step("Multiply each window by the kernel entry by entry, sum, and add the bias once.")

    for part, corner, window in (
        ("top_left", "Top left", image[:2, :2]),
        ("bottom_right", "Bottom right", image[1:, 1:]),
    ):
        total = np.sum(window * kernel)
        sheet.number(part, f"{corner} entry of the output", total + bias)
        sheet.mistake(
            "flipped-kernel",
            np.sum(window * np.flip(kernel)) + bias,
            "You flipped the kernel. A convolutional layer lays it on the input as it is.",
        )
        sheet.mistake(
            "bias-per-product",
            total + kernel.size * bias,
            "You added the bias to every product. Add it once, to their sum.",
        )
        sheet.mistake("no-bias", total, "That is the sum of the products. Now add the bias.")

        products = sum_of("{}*{}", window.ravel(), kernel.ravel())
        sheet.step(corner, products + fill(" + {}", bias), total + bias)
