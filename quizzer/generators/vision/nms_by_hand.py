from collections.abc import Sequence

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    Probabilities,
    Probability,
    Sheet,
    Twist,
    figure,
    require,
    times,
)
from quizzer.maths import Array

NAMES = ("A", "B", "C", "D")
TWIST = Twist("the threshold is halved", given="threshold", change=times(0.5), part="kept")


def draw(rng: Dice) -> Givens:
    # Equal boxes in a row, so that real boxes can have these IoUs.
    width = 20
    lefts = np.array(rng.integers(4, 0, 24, distinct=True))
    shared = np.maximum(width - abs(lefts[:, None] - lefts), 0)
    return {
        "scores": rng.decimals(4, 0.5, 0.95, step=0.05, distinct=True),
        "ious": (shared / (2 * width - shared)).round(2).tolist(),
        "threshold": rng.choice([0.3, 0.4, 0.5, 0.5, 0.6]),
    }


def solve(sheet: Sheet, scores: Probabilities, ious: Matrix, threshold: Probability) -> None:
    require(len(scores) == len(set(scores)) == len(NAMES), "Give four different scores.")
    require(
        ious.shape == (4, 4)
        and (ious == ious.T).all()
        and (ious.diagonal() == 1).all()
        and ((ious >= 0) & (ious <= 1)).all(),
        "Give ious as a symmetric 4 × 4 table of values from 0 to 1, with 1 on its diagonal.",
    )
    order = np.argsort(-scores).tolist()
    overlapping = ious > threshold
    kept = _survivors(order, overlapping)
    as_listed = _survivors(range(len(NAMES)), overlapping)
    unbeaten = {box for rank, box in enumerate(order) if not overlapping[box, order[:rank]].any()}
    sheet.avoid((ious == threshold).any() or kept == as_listed == unbeaten)

    sheet.say(sheet.scenario.setting, "All the boxes are of one class.")
    sheet.table(
        ["Box", "Score", *(f"IoU with {name}" for name in NAMES)],
        *([name, score, *row] for name, score, row in zip(NAMES, scores, ious, strict=True)),
    )
    sheet.say(
        "Apply standard, greedy non-maximum suppression.",
        f"An IoU above {figure(threshold, 7)} suppresses a box.",
    )

    sheet.several("kept", "Which boxes are kept?", _named(kept), NAMES)
    sheet.mistake(
        "suppressed-box-suppresses",
        _named(unbeaten),
        "You let a suppressed box suppress another. Only a box that is kept can do that.",
        when=unbeaten != kept,
    )
    sheet.mistake(
        "listed-order",
        _named(as_listed),
        "You took the boxes in the order listed. Start from the highest score.",
        when=as_listed != kept,
    )

    sheet.step("Go down the scores, and compare each box with the boxes that are already kept.")
    for rank, box in enumerate(order):
        rivals = [other for other in order[:rank] if other in kept]
        if not rivals:
            sheet.step(f"{NAMES[box]} has the highest score, so it is kept.")
            continue
        closest = rivals[np.argmax(ious[box, rivals])]
        fate = "kept" if box in kept else "suppressed"
        sheet.step(
            f"{NAMES[box]} is {fate}: its largest IoU with a kept box is "
            f"{figure(ious[box, closest], 7)}, with {NAMES[closest]}."
        )


def _survivors(order: Sequence[int], overlapping: Array) -> set[int]:
    kept: set[int] = set()
    for box in order:
        if not any(overlapping[box, other] for other in kept):
            kept.add(box)
    return kept


def _named(boxes: set[int]) -> list[str]:
    return [NAMES[box] for box in sorted(boxes)]
