from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    Sheet,
    Twist,
    added,
    at_least,
    figures,
    fill,
    first_entry,
    sum_of,
    times,
)
from quizzer.maths import Array

Widths = Annotated[Array, Numbers(1, whole=True, least=1, most=1_000_000)]

TWIST = Twist(
    "there are twice as many inputs", given="widths", change=first_entry(times(2)), part="total"
)


def draw(rng: Dice) -> Givens:
    hidden = [rng.choice([10, 20, 30, 40, 50, 100]) for _ in range(rng.randint(1, 2))]
    return {"widths": [rng.choice([6, 8, 12, 15, 20, 30, 50, 200]), *hidden, rng.randint(2, 5)]}


def solve(sheet: Sheet, widths: Widths) -> None:
    at_least(2, widths=widths)
    inputs, outputs = widths[:-1], widths[1:]
    count, biases = int(inputs @ outputs), int(outputs.sum())
    sheet.say(
        sheet.scenario.setting,
        f"From the input to the output, its widths are {figures(widths, 7)}.",
        "The first width is the number of input features.",
    )
    sheet.say("Every layer is fully connected and has biases. There are no other parameters.")

    sheet.integer("weights", "Number of weights, without the biases", count)
    sheet.mistake(
        "all-multiplied",
        widths.prod(),
        "That counts paths through the network. Multiply each adjacent pair of widths, then add.",
        when=len(widths) > 2,
    )
    sheet.mistake(
        "no-output-layer",
        int(inputs[:-1] @ outputs[:-1]),
        "You left out the weights that lead to the output.",
    )

    sheet.integer(
        "total",
        "Total number of parameters",
        count + biases,
        follow=lambda weights: weights + biases,
    )
    sheet.mistake("no-biases", count, "That counts only the weights. Add a bias for each unit.")
    sheet.mistake(
        "bias-per-input",
        count + int(inputs.sum()),
        "You gave each layer a bias per input. A layer has one bias per output.",
    )
    sheet.mistake(
        "bias-per-layer",
        count + len(outputs),
        "You gave each layer a single bias. Each of its units has its own.",
    )

    sheet.step("A layer with m inputs and k outputs has m·k weights and k biases.")
    sheet.step("Weights", sum_of("{}*{}", inputs, outputs), count)
    sheet.step("Biases", added(outputs), biases)
    sheet.step("Total", fill("{} + {}", str(count), str(biases)), count + biases)
