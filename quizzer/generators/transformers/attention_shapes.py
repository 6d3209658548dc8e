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

TWIST = Twist("the sequences are twice as long", given="length", change=times(2), part="scores")


def draw(rng: Dice) -> Givens:
    heads = rng.choice((4, 6, 8, 12, 16))
    return {
        "batch": rng.choice((2, 3, 5, 10)),
        "length": rng.choice((10, 20, 30, 50, 100)),
        "width": heads * rng.choice((32, 64, 128)),
        "heads": heads,
    }


def solve(
    sheet: Sheet,
    batch: PositiveCount,
    length: PositiveCount,
    width: PositiveCount,
    heads: PositiveCount,
) -> None:
    require(width % heads == 0, "The heads cannot share this width. Give a multiple of the heads.")
    head_width, scores = width // heads, batch * heads * length**2
    require(scores < 1e15, "There are too many scores to count exactly. Give smaller sizes.")

    sheet.say(
        sheet.scenario.setting,
        f"Its model width is {width:,}, and one of its self-attention layers has "
        f"{counted(heads, 'head')}, in the standard multi-head design.",
    )
    sheet.say(
        f"The layer receives a batch of {counted(batch, 'sequence')}, "
        f"each of {counted(length, 'token')}. Count every score, whether or not it is masked.",
    )

    sheet.integer("head_width", "Entries in one head's query for one token", head_width)
    sheet.mistake(
        "full-width", width, "That is the model width. The heads divide it equally among them."
    )

    sheet.integer("scores", "Attention scores in the layer, for the whole batch", scores)
    sheet.mistake(
        "one-head", batch * length**2, "That counts one head. Each head has its own scores."
    )
    sheet.mistake(
        "one-sequence", heads * length**2, "That counts one sequence. Multiply by the batch size."
    )
    sheet.mistake(
        "length-by-width",
        batch * length * width,
        "That is the size of the layer's output. Each head scores every pair of tokens.",
    )

    sheet.step("The heads divide the width, and each one scores every query against every key.")
    sheet.step("Head width", fill("{}/{}", width, heads), head_width)
    sheet.step("The scores have the shape (batch, heads, tokens, tokens).")
    sheet.step("Scores", fill("{}*{}*{}**2", batch, heads, length), scores)
