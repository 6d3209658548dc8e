import math

from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    PositiveCount,
    Sheet,
    ToldAs,
    Twist,
    require,
    times,
)

TWIST = Twist("the document is twice as long", given="tokens", change=times(2), part="chunks")
TOLD_AS: ToldAs = {
    "size": lambda size: f"chunks of {size:,} tokens",
    "overlap": lambda overlap: f"overlap by {overlap:,}",
}


def draw(rng: Dice) -> Givens:
    size, overlap = rng.choice(
        ((250, 50), (300, 50), (300, 100), (400, 100), (500, 100), (600, 100), (600, 200))
    )
    return {"tokens": rng.randrange(2000, 9001, 50), "size": size, "overlap": overlap}


def solve(sheet: Sheet, tokens: PositiveCount, size: PositiveCount, overlap: Count) -> None:
    require(overlap < size, "The chunks would never advance. Give an overlap below the size.")
    require(size < tokens, "The document fits in one chunk. Give a size below its length.")
    stride, remaining = size - overlap, tokens - size

    def chunks_for(stride: float) -> int:
        return 1 + math.ceil(remaining / stride)

    chunks = chunks_for(stride)
    sheet.say(
        sheet.scenario.setting,
        f"It has {tokens:,} tokens, and is cut into chunks of {size:,} tokens.",
        f"Consecutive chunks overlap by {overlap:,}.",
    )
    sheet.say("Stop at the first chunk that reaches the end. That chunk may be short.")

    sheet.integer("stride", "Tokens from the start of one chunk to the start of the next", stride)
    sheet.mistake(
        "overlap-twice",
        size - 2 * overlap,
        "That subtracts the overlap twice. The stride is the chunk size minus the overlap.",
    )

    sheet.integer("chunks", "Number of chunks", chunks, follow=chunks_for)
    sheet.mistake(
        "no-overlap",
        math.ceil(tokens / size),
        "That ignores the overlap. Each chunk after the first adds only size − overlap new tokens.",
    )
    sheet.mistake(
        "rounded-down",
        1 + remaining // stride,
        "That leaves the last tokens out. Round up, because a short chunk still counts.",
        when=remaining % stride > 0,
    )
    sheet.mistake(
        "extra-chunk",
        math.ceil(tokens / stride),
        "That starts a chunk at every stride, even after a chunk has reached the end.",
        when=math.ceil(tokens / stride) > chunks,
    )

    sheet.step("The first chunk covers its full size, and each later one adds a stride.")
    sheet.step("Stride", f"{size} - {overlap}", stride)
    sheet.step("Chunks", f"1 + ceiling(({tokens} - {size})/{stride})", chunks)
