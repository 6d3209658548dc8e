from itertools import product
from math import tanh
from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Numbers,
    Probability,
    Sheet,
    Twist,
    figure,
    fill,
)

Candidate = Annotated[float, Numbers(least=-1, most=1)]

TABULATED = (0.2, 0.4, 0.6, 0.8, 1, 1.2, 1.4, 1.6)
TWIST = Twist("the forget gate is fully open, at 1", given="f", change=lambda f: 1, part="cell")


def draw(rng: Dice) -> Givens:
    f, c = rng.decimal(0.1, 0.9), rng.choice([-2, -1, 1, 2])
    gates, candidates = (0.2, 0.4, 0.5, 0.6, 0.8), (-0.8, -0.6, -0.5, -0.2, 0.2, 0.5, 0.6, 0.8)
    in_the_table = [
        (i, g) for i, g in product(gates, candidates) if round(abs(f * c + i * g), 9) in TABULATED
    ]
    i, g = rng.choice(in_the_table)
    return {"f": f, "i": i, "o": rng.decimal(0.2, 0.9), "g": g, "c": c}


def solve(
    sheet: Sheet, f: Probability, i: Probability, o: Probability, g: Candidate, c: Number
) -> None:
    cell = f * c + i * g
    hidden = o * tanh(cell)
    sheet.say(
        sheet.scenario.setting,
        f"One unit has the old cell state c = {figure(c, 7)}.",
        f"After their activations, its forget gate is f = {figure(f, 7)}, its input gate is "
        f"i = {figure(i, 7)}, its output gate is o = {figure(o, 7)}, and its candidate is "
        f"g = {figure(g, 7)}.",
    )
    sheet.table(["z", *TABULATED], ["tanh z", *(round(tanh(z), 4) for z in TABULATED)])

    sheet.number("cell", "New cell state", cell)
    sheet.mistake(
        "forget-reversed",
        (1 - f) * c + i * g,
        "Despite its name, the forget gate is the share that is kept. Use f, and not 1 - f.",
    )
    sheet.mistake("no-input-gate", f * c + g, "Multiply the candidate by the input gate.")

    sheet.number("hidden", "New hidden state", hidden, follow=lambda cell: o * tanh(cell))
    sheet.mistake("no-tanh", o * cell, "Apply tanh to the cell state before the output gate.")
    sheet.mistake("old-cell", o * tanh(c), "You used the old cell state. Use the new one.")

    sheet.step("The cell keeps the share f of its old state, and adds the share i of g.")
    sheet.step("New cell state", fill("{}*{} + {}*{}", f, c, i, g), cell)
    sheet.step("The hidden state is the output gate times tanh of the new cell state.")
    sheet.step(fill("tanh({})", round(cell, 12)), value=tanh(cell))
    sheet.step("New hidden state", fill("{}*{}", o, tanh(cell)), hidden)
