"""How a query, the scale of the scores and a causal mask set the weights of attention."""

import math

import numpy as np

from quizzer.explorers.explorer import Control, Explorer, Scene
from quizzer.explorers.plotting import points, unit_vector
from quizzer.figures import figure
from quizzer.maths import Array
from quizzer.maths.softmax import softmax
from quizzer.picture import Bar, Bars, Ink, Layer, Line, Markers, Plot

KEYS = np.array([[2.0, -0.5], [-1.1, 1.6], [1.0, 0.9], [-1.9, -0.6], [0.7, 2.0], [0.2, -1.7]])
QUERY_LENGTH = 2
USUAL_SCALE = 1 / math.sqrt(KEYS.shape[1])


def scene(angle: int, scale: float, position: int | None) -> Scene:
    """`position` is the query's place in the sequence, counting from 1, or None for no mask."""
    query = QUERY_LENGTH * unit_vector(angle)
    products = KEYS @ query
    visible = position or len(KEYS)
    attended = softmax(scale * products[:visible])
    top = attended.probs.max()
    readout = [
        ("Scores", "scale × q·k"),
        ("Largest weight w", f"{top:.3f}"),
        ("Its slope w(1 − w)", f"{top * (1 - top):.3f}"),
        ("Entropy", f"{attended.probs @ attended.losses / math.log(2):.2f} bits"),
    ]
    pictures = (_key_plot(query, visible), _weight_bars(products, attended.probs))
    return Scene(pictures, readout, idle=frozenset({"scale"} if visible == 1 else ()))


def _key_plot(query: Array, visible: int) -> Plot:
    layers: list[Layer] = []
    for token, key in enumerate(points(*KEYS.T), start=1):
        masked = token > visible
        if not masked:
            layers.append(Line([(0, 0), key], Ink.GUIDE))
        layers.append(Markers([key], str(token), Ink.GUIDE if masked else Ink.FIRST))
    tip = (query[0], query[1])
    layers += [Line([(0, 0), tip], Ink.FOCUS), Markers([tip], "q", Ink.FOCUS)]
    return Plot(layers, (-2.6, 2.6), (-2.1, 2.1), title="The query and six keys", equal_scales=True)


def _weight_bars(products: Array, weights: Array) -> Bars:
    labels = [
        f"q·k{token} = {product:z5.2f}" for token, product in zip("₁₂₃₄₅₆", products, strict=True)
    ]
    bars = [Bar(labels[row], weight, f"{weight:6.3f}") for row, weight in enumerate(weights)]
    masked = [Bar(label, 0, "masked", Ink.GUIDE) for label in labels[len(weights) :]]
    return Bars(bars + masked, "Attention weights", full=1)


EXPLORER = Explorer(
    [
        Control("angle", "Query", range(0, 360, 10), 30, "{}°".format),
        Control(
            "scale",
            "Scale",
            (0, 0.1, 0.25, 0.5, USUAL_SCALE, 1, 2, 4, 8, 16, 32),
            USUAL_SCALE,
            lambda scale: "1/√d, d = 2" if scale == USUAL_SCALE else figure(scale),
        ),
        Control(
            "position",
            "Causal mask",
            (None, *range(len(KEYS) - 1, 0, -1)),
            None,
            lambda position: f"at token {position}" if position else "off",
        ),
    ],
    scene,
    "Turn the query: the largest q·k gets the most weight. A large scale saturates the "
    "softmax. Mask some keys, and the other weights still sum to 1.",
)
