import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Twist,
    Vector,
    added,
    figures,
    fill,
    sum_of,
    times,
)

TWIST = Twist("x is multiplied by −3", given="x", change=times(-3), part="l1")


def draw(rng: Dice) -> Givens:
    count = rng.randint(3, 4)
    entries = np.multiply(rng.labels(count, (-1, 1)), rng.integers(count, 1, 8))
    return {"x": rng.shuffled([*entries.tolist(), *[0] * rng.randint(1, 2)])}


def solve(sheet: Sheet, x: Vector) -> None:
    sizes = abs(x)
    non_zero, length = int(np.count_nonzero(x)), np.sqrt(x @ x)

    sheet.say(sheet.scenario.setting, f"The vector is x = {figures(x, 7)}.")
    sheet.say("L0 counts the non-zero entries, and is not a true norm.")

    sheet.integer("l0", "L0 size of x", non_zero)
    sheet.mistake("zeros-counted", len(x), "That counts every entry. Leave out the zeros.")

    sheet.number("l1", "L1 norm of x", sizes.sum())
    sheet.mistake("signs-kept", x.sum(), "You kept the signs. Add the absolute values.")

    sheet.number("l2", "L2 norm of x", length)
    sheet.mistake("no-root", x @ x, "That is the sum of the squares. Take its square root.")

    sheet.number("l_infinity", "L∞ norm of x", sizes.max())
    sheet.mistake(
        "largest-entry",
        x.max(),
        "That is the largest entry. The L∞ norm is the largest absolute value.",
        when=x.max() < sizes.max(),
    )

    sheet.step(f"Each size depends only on the absolute values, {figures(sizes, 7)}.")
    sheet.step("L0, the number that are not zero", None, non_zero)
    sheet.step("L1, their sum", added(sizes), sizes.sum())
    sheet.step("L2", fill("sqrt({})", sum_of("{}**2", sizes)), length)
    sheet.step("L∞, the largest of them", None, sizes.max())
