import numpy as np

from quizzer.generators.kit import Dice, Givens, PositiveCount, Sheet, Twist, counted, fill, times
from quizzer.generators.kit.layers import bars

TWIST = Twist("the sequence is twice as long", given="length", change=times(2), part="pairs")


def draw(rng: Dice) -> Givens:
    return {
        "length": rng.choice((*range(100, 1000, 100), *range(1000, 9000, 1000))),
        "width": rng.choice((100, 200, 300, 400, 500, 600, 800, 1000)),
    }


def solve(sheet: Sheet, length: PositiveCount, width: PositiveCount) -> None:
    projection = length * width**2 / 1e6
    layers, pairs = 12 * projection, 2 * length**2 * width / 1e6

    sheet.say(
        sheet.scenario.setting,
        f"One block of width {width:,} processes a sequence of {counted(length, 'token')}.",
        "It has standard multi-head self-attention, and an ungated feed-forward network "
        "whose hidden layer is four times as wide as the block.",
    )
    sheet.say(
        "Count the multiply-adds in the matrix products of one forward pass.",
        "A multiply-add counts as one operation, and masking saves nothing.",
    )

    sheet.number("layers", "Products with all the weight matrices, in millions", layers)
    sheet.in_units_of(power_of_ten=6)
    sheet.large()
    sheet.mistake(
        "no-feed-forward",
        4 * projection,
        "That counts only the four attention projections. The feed-forward network adds 8nd².",
    )
    sheet.mistake(
        "no-output-projection",
        11 * projection,
        "One projection is missing. Attention has four: query, key, value and output.",
    )

    sheet.number("pairs", "Scoring keys and weighting values, in millions", pairs)
    sheet.in_units_of(power_of_ten=6)
    sheet.large()
    sheet.mistake(
        "one-product", pairs / 2, "That is QKᵀ alone. Weighting the values costs another n²d."
    )
    sheet.mistake(
        "no-width", pairs / width, "Each pair of tokens costs d multiply-adds in each product."
    )

    sheet.number(
        "crossover",
        "Sequence length at which the two costs are equal",
        6 * width,
        follow=lambda layers, pairs: length * layers / pairs,
    )
    sheet.large()
    sheet.mistake(
        "equal-to-width", width, "You dropped the constants. Solve 12nd² = 2n²d to find n."
    )

    sheet.step("Each of the n tokens meets every weight once: 4d² + 8d² = 12d² in all.")
    sheet.step("Weight matrices, in millions", fill("12*{}*{}**2/10**6", length, width), layers)
    sheet.step("Over all the heads, QKᵀ costs n²d, and so does weighting the values.")
    sheet.step("Pairs of tokens, in millions", fill("2*{}**2*{}/10**6", length, width), pairs)
    sheet.step("The costs are equal when 12nd² = 2n²d, so n = 6d.")
    sheet.step("Length", fill("6*{}", width), 6 * width)
    sheet.picture(
        bars,
        "Multiply-adds, in millions",
        ["projections", "feed-forward", "pairs of tokens"],
        np.array([4 * projection, 8 * projection, pairs]),
        [2],
    )
