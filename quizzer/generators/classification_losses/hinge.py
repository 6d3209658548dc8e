import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Signs,
    Twist,
    Vector,
    fill,
    mean_of,
    same_length,
    signed,
    times,
)
from quizzer.generators.pictures.losses import on_the_hinge
from quizzer.maths.margins import hinge


def draw(rng: Dice) -> Givens:
    # One example is safe, one is inside the margin and one is on the wrong side.
    margins = [rng.decimal(1.2, 3), rng.decimal(0.1, 0.9), rng.decimal(-2, -0.1)]
    margins += rng.decimals(rng.randint(1, 2), -1.5, 2.5, without=[0, 1])
    y = rng.labels(len(margins), (-1, 1), least=2)
    return {"y": y, "score": np.multiply(y, rng.shuffled(margins))}


def solve(sheet: Sheet, y: Signs, score: Vector) -> None:
    same_length(y=y, score=score)
    loss = hinge(y, score)
    margins, n = loss.margins, len(y)

    sheet.say(sheet.scenario.setting)
    sheet.table(
        [sheet.scenario.item, *range(1, n + 1)], ["Label y", *map(signed, y)], ["Score f", *score]
    )
    sheet.say("Use the standard hinge loss: a margin of 1, not squared, with no penalty term.")

    slips = [
        (
            "not-clamped",
            1 - margins,
            "You let losses go negative; clamp each one with max(0, 1 - y·f).",
        ),
        (
            "errors-only",
            np.where(margins < 0, loss.losses, 0),
            "You charged only the errors; a correct example with y·f below 1 pays too.",
        ),
        (
            "labels-ignored",
            np.maximum(0, 1 - score),
            "You used 1 - f; multiply each score by its label first.",
        ),
        (
            "no-margin",
            np.maximum(0, -margins),
            "You left out the 1, which gives the perceptron loss; use max(0, 1 - y·f).",
        ),
        ("squared", loss.losses**2, "That is the squared hinge; leave max(0, 1 - y·f) unsquared."),
    ]
    sheet.vector("per_example", "Loss of each example, in table order", loss.losses)
    for slip, losses, explanation in slips:
        sheet.mistake(slip, losses, explanation)

    sheet.number(
        "hinge", "Mean hinge loss", loss.mean, follow=lambda per_example: per_example.mean()
    )
    for slip, losses, explanation in slips:
        sheet.mistake(slip, losses.mean(), explanation)
    sheet.mistake("summed", loss.losses.sum(), "That is the sum; divide by the number of examples.")
    sheet.mistake(
        "zeros-left-out",
        loss.losses.sum() / np.count_nonzero(loss.losses),
        "You averaged only the losses above 0; divide by the number of all examples.",
    )

    sheet.step("Each example loses max(0, 1 - y·f): nothing once y·f reaches 1.")
    for i in range(n):
        working = fill("max(0, 1 - {}*{})", y[i], score[i])
        sheet.step(f"{sheet.scenario.item} {i + 1}", working, loss.losses[i])
    sheet.step("Mean", mean_of("{}", loss.losses), loss.mean)
    sheet.picture(on_the_hinge, margins, [f"#{i + 1}" for i in range(n)])


TWIST = Twist("every score is doubled", given="score", change=times(2), part="hinge")
