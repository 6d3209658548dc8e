import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    indexed,
    plus,
    require,
    same_length,
    sum_of,
)
from quizzer.generators.kit.layers import paired_bars
from quizzer.generators.transformers.weighting import POWERS_OF_E, show_weights
from quizzer.maths.softmax import softmax

TWIST = Twist("10 is added to every value", given="values", change=plus(10), part="output")


def draw(rng: Dice) -> Givens:
    query = [*rng.integers(3, -1, 2), rng.sign()]
    keys = []
    for dot in rng.sample([0, 2, 4, 6], 2):
        # The last entry is chosen to make the scaled score a whole number.
        start = rng.integers(3, -1, 2)
        keys.append([*start, (dot - int(np.dot(query[:3], start))) * query[3]])
    return {"query": query, "keys": keys, "values": rng.integers(2, 1, 10, distinct=True)}


def solve(sheet: Sheet, query: Vector, keys: Matrix, values: Vector) -> None:
    width = len(query)
    require(keys.shape[1] == width, "Give each key as many entries as the query has.")
    same_length(keys=keys, values=values)
    sheet.avoid(np.abs(keys).max() > 4)
    dots = keys @ query
    scores = dots / np.sqrt(width)
    weights, unscaled = softmax(scores).probs, softmax(dots).probs
    output = float(weights @ values)
    tokens = [indexed("t", number) for number in range(1, len(keys) + 1)]

    sheet.say(sheet.scenario.setting, f"One token's query is {figures(query, 7)}.")
    sheet.table(
        ["Token", "Key", "Value"],
        *zip(tokens, (figures(key, 7) for key in keys), values, strict=True),
    )
    sheet.say(
        "It attends to these tokens by scaled dot-product attention, with one head and no mask.",
        POWERS_OF_E,
    )

    sheet.vector("weights", "Attention weights, in the table's order", weights)
    sheet.labels(tokens)
    root = f"the square root of the key width, √{width}"
    sheet.mistake("unscaled", unscaled, f"You did not scale the scores. Divide them by {root}.")
    sheet.mistake(
        "divided-by-width",
        softmax(dots / width).probs,
        f"You divided the scores by {width}. Divide them by {root}.",
    )
    sheet.mistake(
        "no-exponentials",
        scores / scores.sum(),
        "You divided the scores by their sum. Softmax exponentiates them first.",
    )

    sheet.number("output", "Attention output", output, follow=lambda weights: weights @ values)
    sheet.mistake(
        "plain-mean", values.mean(), "That is the plain mean. Weight each value by its attention."
    )
    sheet.mistake(
        "scores-as-weights",
        scores @ values,
        "You weighted the values by the scores. Use the weights that the softmax gives.",
    )

    sheet.step("Divide each q·k by √(key width), apply softmax, and weight the values.")
    for number, (key, score) in enumerate(zip(keys, scores, strict=True), 1):
        sheet.step(f"Score {number}", f"({sum_of('{}*{}', query, key)})/sqrt({width})", score)
    show_weights(sheet, scores)
    sheet.step("Output", sum_of("{}*{}", weights, values), output)
    sheet.picture(
        paired_bars,
        f"Weights with and without dividing by {figure(np.sqrt(width))}",
        tokens,
        {"scaled": weights, "unscaled": unscaled},
        1,
    )
