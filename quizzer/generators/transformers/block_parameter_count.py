import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCount,
    Sheet,
    Twist,
    counted,
    fill,
    require,
    times,
)
from quizzer.generators.kit.layers import bars

TWIST = Twist("there are twice as many blocks", given="blocks", change=times(2), part="total")


def draw(rng: Dice) -> Givens:
    width = rng.choice((500, 1000, 2000, 3000))
    return {
        "width": width,
        "hidden": width * rng.choice((3, 4, 4)),
        "heads": rng.choice((5, 10, 20)),
        "blocks": rng.choice((6, 8, 10, 12, 20, 30)),
        "vocabulary": rng.choice((20_000, 30_000, 40_000, 50_000, 100_000)),
    }


def solve(
    sheet: Sheet,
    width: PositiveCount,
    hidden: PositiveCount,
    heads: PositiveCount,
    blocks: PositiveCount,
    vocabulary: PositiveCount,
) -> None:
    require(width % heads == 0, "The heads cannot share this width. Give a multiple of the heads.")
    square = width**2 / 1e6
    attention, feed_forward = 4 * square, 2 * width * hidden / 1e6
    block, embedding = attention + feed_forward, vocabulary * width / 1e6
    total = blocks * block + embedding

    sheet.say(
        sheet.scenario.setting,
        f"It has {counted(blocks, 'block')}, a model width of {width:,} "
        f"and a vocabulary of {counted(vocabulary, 'token')}.",
    )
    sheet.say(
        f"A block has standard self-attention with {counted(heads, 'head')}, "
        f"and an ungated feed-forward network with a hidden width of {hidden:,}.",
        "The input and output embeddings are tied.",
        "Ignore biases, normalisation layers and position embeddings.",
    )

    sheet.number("block", "Parameters in one block, in millions", block)
    sheet.in_units_of(power_of_ten=6)
    sheet.mistake(
        "no-output-projection",
        block - square,
        "One projection is missing. Attention has four: query, key, value and output.",
    )
    sheet.mistake(
        "times-heads",
        heads * attention + feed_forward,
        "You multiplied by the number of heads. They share the width, so they add no parameters.",
    )
    sheet.mistake(
        "one-feed-forward-matrix",
        attention + feed_forward / 2,
        "The feed-forward network has two matrices: one widens, and the other narrows again.",
    )

    sheet.number(
        "total",
        "Parameters in the whole model, in millions",
        total,
        follow=lambda block: blocks * block + embedding,
    )
    sheet.in_units_of(power_of_ten=6)
    sheet.large()
    sheet.mistake("no-embedding", blocks * block, "You left out the embedding matrix.")
    sheet.mistake(
        "untied", total + embedding, "Tied embeddings are a single matrix, so count it once."
    )

    sheet.step("A block has four d × d projections and two d × f feed-forward matrices.")
    sheet.step("Attention, in millions", fill("4*{}**2/10**6", width), attention)
    sheet.step("Feed-forward network", fill("2*{}*{}/10**6", width, hidden), feed_forward)
    sheet.step("One block", fill("{} + {}", attention, feed_forward), block)
    sheet.step("Embedding", fill("{}*{}/10**6", vocabulary, width), embedding)
    sheet.step("Whole model", fill("{}*{} + {}", blocks, block, embedding), total)
    sheet.picture(
        bars,
        "Parameters in the whole model, in millions",
        ["attention", "feed-forward", "embedding"],
        np.array([blocks * attention, blocks * feed_forward, embedding]),
    )
