"""One point leaves a straight cloud, and two fits answer differently."""

import numpy as np

from quizzer.explorers.explorer import Control, Explorer, Scene
from quizzer.explorers.plotting import points
from quizzer.maths.line_fits import FittedLine, least_absolute_line, least_squares_line
from quizzer.picture import Ink, Line, Markers, Plot

_DICE = np.random.default_rng(4)
CLOUD_X = np.linspace(0.5, 9.5, 20) + _DICE.uniform(-0.1, 0.1, 20)
CLOUD_Y = 2 + 0.5 * CLOUD_X + _DICE.normal(0, 0.7, 20)
_ENDS = np.array([0.0, 10.0])


def scene(height: int, across: int) -> Scene:
    x, y = np.append(CLOUD_X, across), np.append(CLOUD_Y, height)
    squared, absolute = least_squares_line(x, y), least_absolute_line(x, y)
    # A view that took in the far heights would flatten both lines into one.
    low, high = -5, 20
    marker, shown_at = (
        ("▲", high) if height > high else ("▼", low) if height < low else ("◆", height)
    )
    plot = Plot(
        [
            Line(points(_ENDS, squared.at(_ENDS)), Ink.SECOND, "MSE fit", dashed=True),
            Line(points(_ENDS, absolute.at(_ENDS)), Ink.FIRST, "MAE fit"),
            Markers(points(CLOUD_X, CLOUD_Y), "•", Ink.GUIDE, "20 fixed points"),
            Markers([(across, shown_at)], marker, Ink.FOCUS, f"yours, at y = {_signed(height)}"),
        ],
        x_range=(0, 10),
        y_range=(low, high),
        x_label="x",
        y_label="y",
    )
    readout = [
        ("MSE fit", _equation(squared)),
        ("MAE fit", _equation(absolute)),
        ("MSE without it", _equation(least_squares_line(CLOUD_X, CLOUD_Y))),
    ]
    return Scene([plot], readout)


def _signed(value: int) -> str:
    return str(value).replace("-", "−")


def _equation(line: FittedLine) -> str:
    sign = "-" if line.intercept < 0 else "+"
    return f"y = {line.slope:.2f}x {sign} {abs(line.intercept):.2f}".replace("-", "−")


EXPLORER = Explorer(
    [
        Control("height", "Point's y", (-40, -20, -10, *range(-4, 21, 2), 30, 40, 60), 20, _signed),
        Control("across", "Point's x", range(11), 9),
    ],
    scene,
    to_try="Raise the point. The MSE fit keeps following, but the MAE fit stops: it only counts "
    "which side the point is on. Then slide it to x = 5, and the tilt becomes a lift.",
)
