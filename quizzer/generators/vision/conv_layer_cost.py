from quizzer.generators.kit import Dice, Givens, Sheet, Twist, counted, fill, times
from quizzer.generators.vision.sizes import Channels, KernelSize, Side

TWIST = Twist("the output is twice as high", "height", times(2), part="multiply_adds")


def draw(rng: Dice) -> Givens:
    return {
        "k": rng.choice([3, 3, 5]),
        "channels_in": rng.choice([3, 4, 6, 8, 10, 16, 20]),
        "channels_out": rng.choice([10, 20, 30, 40, 50, 100]),
        "height": rng.choice([5, 10, 20]),
        "width": rng.choice([10, 20]),
    }


def solve(
    sheet: Sheet,
    k: KernelSize,
    channels_in: Channels,
    channels_out: Channels,
    height: Side,
    width: Side,
) -> None:
    per_filter, positions = k * k * channels_in, height * width
    weights = per_filter * channels_out
    parameters, multiply_adds = weights + channels_out, weights * positions

    sheet.say(
        sheet.scenario.setting,
        f"A layer with {k} × {k} kernels maps {counted(channels_in, 'input channel')}",
        f"to {counted(channels_out, 'output channel')}.",
        f"Its output has a height of {height} and a width of {width}.",
    )
    sheet.say(
        "Each filter has one bias. A multiply-add is one use of one weight,",
        "so adding a bias does not count as one.",
    )

    sheet.integer("parameters", "Number of parameters", parameters)
    sheet.mistake("no-biases", weights, "That counts the weights. Add one bias per filter.")
    sheet.mistake(
        "no-input-channels",
        (k * k + 1) * channels_out,
        "A filter spans every input channel, so multiply its k² weights by their number.",
    )
    sheet.mistake(
        "per-position",
        parameters * positions,
        "All positions share the same filters, so the output's size does not affect the count.",
    )

    sheet.integer(
        "multiply_adds",
        "Multiply-adds for one image",
        multiply_adds,
        follow=lambda parameters: (parameters - channels_out) * positions,
    )
    sheet.mistake(
        "counted-biases",
        parameters * positions,
        "You included the biases. Multiply only the weights by the number of positions.",
    )
    sheet.mistake(
        "no-input-channels",
        k * k * channels_out * positions,
        "Each output sums over every input channel, so multiply by their number too.",
    )
    sheet.mistake(
        "counted-flops",
        2 * multiply_adds,
        "That counts multiplications and additions separately. A multiply-add is one of each.",
    )

    sheet.step("Each output channel has one filter, which is applied at every output position.")
    sheet.step("Weights per filter", fill("{}**2*{}", k, channels_in), per_filter)
    sheet.step("Parameters", fill("({} + 1)*{}", per_filter, channels_out), parameters)
    sheet.step(
        "Multiply-adds", fill("{}*{}*{}*{}", per_filter, channels_out, height, width), multiply_adds
    )
