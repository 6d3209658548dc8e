import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, Twist, Vector, figures, fill, require
from quizzer.generators.kit.layers import line, span
from quizzer.maths import Array
from quizzer.picture import Ink, Line, Plot

TWIST = Twist(
    "the true box's x₂ is larger by 2",
    given="b",
    change=lambda b: [b[0], b[1], b[2] + 2, b[3]],
    part="iou",
)


def draw(rng: Dice) -> Givens:
    x, y = rng.integers(2, 3, 7)
    width, height = rng.integers(2, 3, 8)
    if rng.chance(0.15):
        left, low = x + width + rng.randint(1, 3), y + height + rng.randint(1, 3)
    else:
        left, low = x + rng.randint(-2, 2), y + rng.randint(-2, 2)
    return {
        "a": [x, y, x + width, y + height],
        "b": [left, low, left + rng.randint(3, 8), low + rng.randint(3, 8)],
    }


def solve(sheet: Sheet, a: Vector, b: Vector) -> None:
    require(
        all(len(box) == 4 and (box[:2] < box[2:]).all() for box in (a, b)),
        "Give each box as x₁, y₁, x₂, y₂, with x₁ below x₂ and y₁ below y₂.",
    )
    overlaps = np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2])
    sides = np.maximum(overlaps, 0)
    intersection = sides.prod()
    areas = (a[2:] - a[:2]).prod() + (b[2:] - b[:2]).prod()
    union = areas - intersection

    sheet.say(
        sheet.scenario.setting,
        f"The predicted box is a = {figures(a, 7)}, and the true box is b = {figures(b, 7)}.",
    )
    sheet.say("A box is (x₁, y₁, x₂, y₂) in continuous coordinates, so its width is x₂ - x₁.")

    sheet.number("intersection", "Area of the intersection", intersection)
    sheet.mistake(
        "negative-overlaps",
        overlaps.prod(),
        "You multiplied two negative overlaps. The boxes are apart, so clip each overlap at 0.",
        when=(overlaps < 0).all(),
    )
    sheet.mistake(
        "counted-pixels",
        (overlaps + 1).prod(),
        "You added 1 to each side, as for pixel indices. These coordinates are continuous.",
        when=intersection > 0,
    )

    sheet.number(
        "iou",
        "Intersection over union (IoU)",
        intersection / union,
        follow=lambda intersection: intersection / (areas - intersection),
    )
    sheet.mistake(
        "summed-areas",
        intersection / areas,
        "The sum of the areas counts the intersection twice. Subtract it once to get the union.",
        when=intersection > 0,
    )
    sheet.mistake(
        "dice",
        2 * intersection / areas,
        "That is the Dice score. IoU divides the intersection by the union.",
        when=intersection > 0,
    )

    sheet.step("On each axis, the overlap runs from the later start to the earlier end.")
    for axis, name in enumerate("xy"):
        ends = a[axis + 2], b[axis + 2], a[axis], b[axis]
        sheet.step(
            f"Overlap in {name}", fill("max(0, min({}, {}) - max({}, {}))", *ends), sides[axis]
        )
    sheet.step("Intersection", fill("{}*{}", *sides), intersection)
    sheet.step(
        "Union", fill("{}*{} + {}*{} - {}", *(a[2:] - a[:2]), *(b[2:] - b[:2]), intersection), union
    )
    sheet.step("IoU", fill("{}/{}", intersection, union), intersection / union)
    sheet.picture(two_boxes, a, b)


def two_boxes(a: Array, b: Array) -> Plot:
    return Plot(
        (_outline(a, "predicted", Ink.FIRST), _outline(b, "true", Ink.SECOND)),
        x_range=span(a[::2], b[::2]),
        y_range=span(a[1::2], b[1::2]),
        x_label="x",
        y_label="y",
        equal_scales=True,
    )


def _outline(box: Array, label: str, ink: Ink) -> Line:
    x1, y1, x2, y2 = box
    return line([x1, x2, x2, x1, x1], [y1, y1, y2, y2, y1], label, ink)
