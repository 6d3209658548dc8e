from quizzer.generators.kit import Dice, Givens, Sheet, Twist, fill, plus, require
from quizzer.generators.vision.sizes import KernelSize, Padding, Side, Spacing

TWIST = Twist("the stride is larger by 1", given="stride", change=plus(1), part="size")


def draw(rng: Dice) -> Givens:
    return {
        "n": rng.choice([20, 25, 28, 30, 32, 40, 48, 56, 64, 75, 96, 100, 112, 128]),
        "k": rng.choice([3, 3, 5, 7]),
        "padding": rng.randint(0, 3),
        "stride": rng.choice([1, 2, 2, 3]),
        "dilation": rng.choice([1, 1, 1, 2, 3]),
    }


def solve(
    sheet: Sheet,
    n: Side,
    k: KernelSize,
    padding: Padding = 0,
    stride: Spacing = 1,
    dilation: Spacing = 1,
) -> None:
    padded, span = n + 2 * padding, dilation * (k - 1) + 1
    require(span <= padded, "The kernel is wider than the padded input. Increase n or the padding.")
    moves, left_over = divmod(padded - span, stride)
    size = moves + 1
    padded_once = (n + padding - span) // stride + 1
    sheet.avoid(2 * padding >= span or (padding > 0 and padded_once == size))

    sheet.say(
        sheet.scenario.setting,
        f"A layer's input has width n = {n}, and its kernel has width k = {k}.",
    )
    sheet.say(
        f"The padding is {padding} on each side, the stride is {stride}",
        f"and the dilation is {dilation}.",
        "A dilation of one leaves no gaps. The kernel must fit inside the padded input.",
    )

    sheet.integer("size", "Width of the output", size)
    sheet.mistake(
        "no-plus-one",
        moves,
        "You are one short. Pad both sides, and add 1 for the kernel's first position."
        if padded_once == moves
        else "That counts the kernel's moves. Add 1 for its first position.",
    )
    sheet.mistake(
        "padded-once",
        padded_once,
        "You added the padding once. It goes on both sides, so add it twice.",
        when=padded_once < moves,
    )
    sheet.mistake(
        "ignored-dilation",
        (padded - k) // stride + 1,
        "You ignored the dilation d. With its gaps, the kernel spans d(k - 1) + 1 inputs.",
        when=span > k,
    )
    sheet.mistake(
        "rounded-up",
        size + 1,
        "You rounded up. A window that would overhang the padded input is dropped.",
        when=left_over > 0,
    )

    sheet.step("Count the kernel's moves along the padded input, then add its first position.")
    sheet.step("Padded width", fill("{} + 2*{}", n, padding), padded)
    sheet.step("Span of the kernel", fill("{}*({} - 1) + 1", dilation, k), span)
    sheet.step("Output width", fill("floor(({} - {})/{}) + 1", padded, span, stride), size)
