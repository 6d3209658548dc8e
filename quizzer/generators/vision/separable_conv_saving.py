from quizzer.generators.kit import Dice, Givens, Sheet, Twist, counted, fill, times
from quizzer.generators.vision.sizes import Channels, KernelSize

TWIST = Twist("there are twice as many output channels", "channels_out", times(2), part="weights")


def draw(rng: Dice) -> Givens:
    return {
        "k": rng.choice([3, 3, 5, 7]),
        "channels_in": rng.choice([4, 5, 6, 8, 10, 12, 16, 20, 30, 32, 40]),
        "channels_out": rng.choice([10, 20, 25, 30, 40, 50, 60, 80, 100, 200]),
    }


def solve(sheet: Sheet, k: KernelSize, channels_in: Channels, channels_out: Channels) -> None:
    depthwise, pointwise = k * k * channels_in, channels_in * channels_out
    weights, ordinary = depthwise + pointwise, depthwise * channels_out

    sheet.say(
        sheet.scenario.setting,
        f"A depthwise separable convolution with {k} × {k} kernels maps",
        f"{counted(channels_in, 'input channel')} to {counted(channels_out, 'output channel')}.",
    )
    sheet.say(
        "It has one depthwise filter per input channel, and no biases.",
        "Compare it with an ordinary convolution that has the same kernel size and channels.",
    )

    sheet.integer("weights", "Weights in the separable convolution", weights)
    sheet.mistake(
        "no-pointwise",
        depthwise,
        "That is the depthwise stage alone. Add the 1 × 1 convolution that mixes the channels.",
    )
    sheet.mistake(
        "depthwise-on-outputs",
        k * k * channels_out + pointwise,
        "The depthwise stage comes first, so it has one filter per input channel.",
    )

    sheet.number(
        "share",
        "Its weights as a fraction of the ordinary layer's",
        weights / ordinary,
        follow=lambda weights: weights / ordinary,
    )
    sheet.mistake(
        "inverted",
        ordinary / weights,
        "That is the inverse. Divide the separable count by the ordinary count.",
    )
    sheet.mistake(
        "share-saved",
        1 - weights / ordinary,
        "That is the fraction saved. Give the fraction that remains.",
    )

    sheet.step("Filter each channel on its own, then mix the channels with a 1 × 1 convolution.")
    sheet.step("Depthwise weights", fill("{}**2*{}", k, channels_in), depthwise)
    sheet.step("Pointwise weights", fill("{}*{}", channels_in, channels_out), pointwise)
    sheet.step("Both stages", fill("{} + {}", depthwise, pointwise), weights)
    sheet.step("Ordinary layer", fill("{}**2*{}*{}", k, channels_in, channels_out), ordinary)
    sheet.step("Fraction", fill("{}/{}", weights, ordinary), weights / ordinary)
