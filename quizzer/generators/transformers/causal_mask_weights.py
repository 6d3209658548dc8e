import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCount,
    Sheet,
    Twist,
    Vector,
    figures,
    first_entry,
    plus,
    require,
)
from quizzer.generators.kit.layers import bars
from quizzer.generators.transformers.weighting import POWERS_OF_E, show_weights
from quizzer.maths import Array
from quizzer.maths.softmax import softmax

TWIST = Twist(
    "the first score is lower by 1", given="scores", change=first_entry(plus(-1)), part="weights"
)


def draw(rng: Dice) -> Givens:
    return {"scores": rng.integers(4, 0, 3), "position": rng.randint(2, 3)}


def _weights_of_first(count: int, scores: Array) -> Array:
    return np.pad(softmax(scores[:count]).probs, (0, len(scores) - count))


def solve(sheet: Sheet, scores: Vector, position: PositiveCount) -> None:
    length = len(scores)
    require(position <= length, f"The position is past the last score. Give one up to {length}.")
    visible = np.arange(length) < position
    weights, unmasked = _weights_of_first(position, scores), softmax(scores).probs

    sheet.say(
        sheet.scenario.setting,
        f"The query at position {position} has the scores {figures(scores, 7)} against the keys, "
        "in order of position. They are already scaled, but not yet masked.",
    )
    sheet.say(
        "Apply a causal mask. Positions are counted from 1, and a token can attend to itself.",
        POWERS_OF_E,
    )

    sheet.vector("weights", f"Attention weights on all {length} positions", weights)
    sheet.mistake(
        "zero-scores",
        softmax(np.where(visible, scores, 0)).probs,
        "You set the masked scores to 0, but exp(0) is 1. Set them to -∞, so they get no weight.",
    )
    sheet.mistake(
        "masked-after",
        np.where(visible, unmasked, 0),
        "You masked after the softmax, so the weights do not sum to 1. Mask the scores first.",
    )
    sheet.mistake("no-mask", unmasked, "You did not mask. Later positions must get no weight.")
    if position > 1:
        sheet.mistake(
            "masked-itself",
            _weights_of_first(position - 1, scores),
            "You masked the token's own position too. Only later positions are masked.",
        )

    sheet.step("Set the scores of later positions to -∞, and then apply softmax.")
    show_weights(sheet, scores[:position])
    if position < length:
        sheet.step("Weight of each later position", value=0)
    labels = [f"position {number}" for number in range(1, length + 1)]
    sheet.picture(bars, "Attention weights", labels, weights, [position - 1], 1)
