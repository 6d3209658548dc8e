import numpy as np

from quizzer.generators.kit import (
    Bound,
    Dice,
    Givens,
    Number,
    Positive,
    Sheet,
    figure,
    fill,
    require,
)
from quizzer.generators.optimisers.bowl import (
    BOWL_TOLD_AS,
    ask_multiplier,
    describe_loss,
    draw_start,
)
from quizzer.maths.learning_rates import Bowl, converges, error_multiplier, steps_to_shrink


def draw(rng: Dice) -> Givens:
    a = rng.choice([1, 2, 2.5, 5])
    share_removed = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 1.4, 1.6, 1.7, 1.8])
    tolerance = rng.choice([0.1, 0.05, 0.01, 0.001])
    return {
        "a": a,
        **draw_start(rng),
        "eta": round(share_removed / (2 * a), 10),
        "tolerance": tolerance,
    }


def solve(
    sheet: Sheet, a: Positive, target: Number, w0: Number, eta: Positive, tolerance: Positive
) -> None:
    curvature, distance = Bowl(a, target).curvature, abs(w0 - target)
    require(
        distance <= tolerance or converges(eta, curvature),
        f"At this rate w never gets closer. Give an eta below {figure(1 / a)}.",
    )
    multiplier = error_multiplier(eta, curvature)
    steps = steps_to_shrink(distance, tolerance, multiplier)
    describe_loss(sheet, a, target, w0, eta)
    sheet.say(
        "The error is w minus the value that minimises L. Plain gradient descent runs until",
        f"the error's size is at most {figure(tolerance)}.",
    )

    ask_multiplier(sheet, a, eta, multiplier)

    sheet.integer(
        "steps",
        "Number of updates it takes",
        steps,
        follow=lambda multiplier: steps_to_shrink(distance, tolerance, multiplier),
    )
    sheet.bound(Bound.LOWER)
    sheet.mistake(
        "rounded-down",
        steps - 1,
        "One short: the error is still too large then, so round up.",
        when=steps > 0,
    )
    sheet.mistake(
        "start-ignored",
        steps_to_shrink(1, tolerance, multiplier),
        "That would do for a starting error of 1; divide the tolerance by the real one first.",
    )
    sheet.mistake(
        "loss-factor",
        steps_to_shrink(distance, tolerance, multiplier**2),
        "The loss shrinks by the multiplier squared, but the error only by the multiplier.",
    )

    sheet.step("Starting distance", fill("abs({} - {})", w0, target), distance)
    if steps <= 1:
        sheet.step(f"It is close enough {'after one update' if steps else 'already'}", None, steps)
        return
    size = abs(multiplier)
    exact = np.log(tolerance / distance) / np.log(size)
    sheet.avoid(abs(exact - round(exact)) < 0.1)  # rounded logs could tip the count
    sheet.step(f"We need {figure(distance)} × {figure(size)}ⁿ ≤ {figure(tolerance)}. Take logs.")
    sheet.step("n is at least", fill("ln({}/{})/ln({})", tolerance, distance, size), exact)
    sheet.step("Rounded up to whole updates", None, steps)


TOLD_AS = BOWL_TOLD_AS
