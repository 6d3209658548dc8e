import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    Number,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    indexed,
    require,
    same_length,
    sum_of,
    times,
)

TWIST = Twist("both inputs change sign", given="x", change=times(-1), part="output")


def draw(rng: Dice) -> Givens:
    return {
        "x": rng.integers(2, -3, 4, distinct=True, without=[0]),
        "weights": [rng.integers(2, -3, 3, without=[0]) for _ in range(2)],
        "b": rng.integers(2, -3, 3, without=[0]),
        "v": rng.integers(2, -3, 4, without=[0]),
        "c": rng.sign() * rng.randint(1, 5),
    }


def solve(sheet: Sheet, x: Vector, weights: Matrix, b: Vector, v: Vector, c: Number) -> None:
    same_length(weights=weights, b=b, v=v)
    require(weights.shape[1] == len(x), "Each row of weights needs one entry for each entry of x.")
    z = weights @ x + b
    hidden = np.maximum(z, 0)
    output = v @ hidden + c
    sheet.avoid(not (z.min() < 0 < z.max()))

    sheet.say(
        sheet.scenario.setting,
        "Its hidden layer is h = ReLU(Wx + b), and its output is y = v·h + c.",
        "Row i of W holds the weights of hidden unit i.",
    )
    rows = " and ".join(figures(row, 7) for row in weights)
    sheet.say(f"The rows of W are {rows}. The hidden biases are b = {figures(b, 7)}.")
    sheet.say(
        f"The output layer has v = {figures(v, 7)} and c = {figure(c, 7)}.",
        f"The input is x = {figures(x, 7)}.",
    )

    sheet.vector("hidden", "Hidden activations h", hidden)
    sheet.mistake("no-relu", z, "That is Wx + b. ReLU then replaces each negative entry with 0.")
    if len(x) == len(b):
        sheet.mistake(
            "transposed",
            np.maximum(weights.T @ x + b, 0),
            "You used the columns of W. Each unit takes the dot product of its row with x.",
        )
    sheet.mistake(
        "no-bias", np.maximum(weights @ x, 0), "You left out b. Add it before you apply ReLU."
    )

    sheet.number("output", "Output y", output, follow=lambda hidden: v @ hidden + c)
    sheet.mistake("no-output-bias", output - c, "That is v·h. Add the output's bias c.")
    sheet.mistake(
        "relu-on-output",
        0,
        "You applied ReLU to the output. The output is linear, so it may be negative.",
        when=output < 0,
    )

    sheet.step("Each unit adds its bias to a weighted sum, and ReLU turns a negative into 0.")
    for unit, (row, bias, value) in enumerate(zip(weights, b, hidden, strict=True), start=1):
        sheet.step(
            indexed("h", unit), fill("max(0, {} + {})", sum_of("{}*{}", row, x), bias), value
        )
    sheet.step("y", fill("{} + {}", sum_of("{}*{}", v, hidden), c), output)
