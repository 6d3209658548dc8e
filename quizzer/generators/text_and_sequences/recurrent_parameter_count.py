from typing import Annotated

from quizzer.generators.kit import Dice, Givens, Numbers, OneOf, Sheet, Twist, times

Cell = Annotated[str, OneOf("plain", "GRU", "LSTM")]
Size = Annotated[int, Numbers(whole=True, least=1, most=100_000)]

BLOCKS = {"plain": 1, "GRU": 3, "LSTM": 4}
REASONS = {
    "plain": "A plain cell has one block, which computes the new state.",
    "GRU": "A GRU has three blocks: the reset gate, the update gate and the candidate.",
    "LSTM": "An LSTM has four blocks: the forget, input and output gates, and the candidate.",
}
TWIST = Twist("the hidden size is doubled", given="h", change=times(2), part="parameters")


def draw(rng: Dice) -> Givens:
    return {
        "d": rng.choice([3, 4, 5, 8, 9, 12, 16, 24, 30, 50]),
        "h": rng.choice([5, 10, 20, 30, 40, 50, 100]),
        "cell": rng.choice(["plain", "GRU", "GRU", "LSTM", "LSTM"]),
        "length": rng.choice([6, 10, 20, 25, 50]),
    }


def solve(sheet: Sheet, d: Size, h: Size, cell: Cell, length: Size) -> None:
    blocks, block = BLOCKS[cell], h * (d + h + 1)
    total = blocks * block
    sheet.say(
        sheet.scenario.setting,
        f"One layer of {cell} cells has the input size d = {d} and the hidden size h = {h}.",
        f"It reads sequences of length {length}, in one direction.",
    )
    sheet.say(
        "Each affine map in the cell has one bias vector.",
        "Do not count an embedding, an output layer or the initial state.",
    )

    sheet.integer("parameters", "Trainable parameters in the layer", total)
    sheet.large()
    sheet.mistake(
        "per-step", total * length, "All time steps share their weights, so the length is unused."
    )
    sheet.mistake("no-bias", total - blocks * h, "You left out the biases. Each block has h.")
    sheet.mistake(
        "no-recurrence",
        blocks * h * (d + 1),
        "You left out the recurrent weights. Each block has an h × h matrix for the old state.",
    )
    sheet.mistake("gates-only", total - block, REASONS[cell], when=blocks > 1)
    sheet.mistake("one-block", block, REASONS[cell], when=blocks > 1)

    sheet.step("Each block is an affine map from the input and the old state to h numbers.")
    sheet.step("Parameters per block", f"{h}*({d} + {h} + 1)", block)
    sheet.step(REASONS[cell])
    sheet.step("Total, for any sequence length", f"{blocks}*{block}", total)
