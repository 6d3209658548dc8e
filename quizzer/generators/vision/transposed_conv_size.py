from quizzer.generators.kit import Dice, Givens, Sheet, Twist, fill, plus, require
from quizzer.generators.vision.sizes import KernelSize, Padding, Side, Spacing

TWIST = Twist("the stride is larger by 1", given="stride", change=plus(1), part="size")


def draw(rng: Dice) -> Givens:
    stride = rng.choice([2, 2, 2, 3, 4])
    k = stride + rng.randint(0, 3)
    return {
        "n": rng.choice([4, 5, 6, 7, 8, 10, 12, 14, 15, 16, 20, 25, 28, 32]),
        "k": k,
        "stride": stride,
        "padding": rng.randint(0, (k - 1) // 2),
    }


def solve(sheet: Sheet, n: Side, k: KernelSize, stride: Spacing, padding: Padding) -> None:
    uncropped = (n - 1) * stride + k
    size = uncropped - 2 * padding
    require(size > 0, "The padding removes the whole output. Use less padding.")

    sheet.say(
        sheet.scenario.setting,
        f"The input to a transposed convolution has width n = {n},",
        f"and its kernel has width k = {k}.",
    )
    sheet.say(
        f"The stride is {stride} and the padding is {padding} per side. As in PyTorch, these",
        "describe the ordinary convolution that is being transposed.",
        "There is no dilation or output padding.",
    )

    sheet.integer("size", "Width of the output", size)
    sheet.mistake(
        "times-stride",
        n * stride,
        "The output is n times the stride only when k equals the stride plus twice the padding.",
        when=k != stride + 2 * padding,
    )
    sheet.mistake(
        "added-padding",
        uncropped + 2 * padding,
        "You added the padding. A transposed convolution crops it from both ends of the output.",
        when=padding > 0,
    )
    sheet.mistake(
        "one-stride-too-many",
        size + stride,
        "There are only n - 1 strides between n copies of the kernel.",
    )

    sheet.step("Each input adds a scaled copy of the kernel, one stride after the previous copy.")
    sheet.step("Width that the copies cover", fill("({} - 1)*{} + {}", n, stride, k), uncropped)
    sheet.step("Width after cropping the padding", fill("{} - 2*{}", uncropped, padding), size)
