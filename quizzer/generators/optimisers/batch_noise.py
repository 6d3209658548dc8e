from math import sqrt

from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    PositiveCount,
    Sheet,
    Twist,
    figure,
    fill,
    times,
)


def draw(rng: Dice) -> Givens:
    small = rng.choice([8, 16, 24, 32, 48, 64, 128])
    sizes = [small, small * rng.choice([2, 3, 4, 6, 8, 9, 16])]
    old, new = sizes if rng.chance(0.75) else reversed(sizes)
    return {"old": old, "new": new, "eta": rng.choice([0.005, 0.01, 0.02, 0.03, 0.05, 0.1])}


def solve(sheet: Sheet, old: PositiveCount, new: PositiveCount, eta: Positive) -> None:
    noise, factor = sqrt(old / new), new / old
    sheet.say(
        sheet.scenario.setting,
        f"The batch size changes from {old:,} to {new:,}. The learning rate was {figure(eta)}.",
    )
    sheet.say(
        "A batch's gradient is the mean over independently drawn examples, and its noise is",
        "its standard deviation. Every example takes the same compute.",
    )

    sheet.number("noise_ratio", "New noise divided by old noise", noise)
    sheet.mistake("no-root", old / new, "That is the ratio of variances; take its square root.")
    sheet.mistake("inverted", 1 / noise, "That is old over new; the larger batch has less noise.")
    sheet.mistake(
        "old-batch-ignored",
        sqrt(1 / new),
        "That compares with a batch of 1; compare with the old batch.",
    )

    sheet.number("compute_factor", "New compute per update divided by old", factor)
    sheet.mistake("inverted", old / new, "That is old over new; the larger batch costs more.")
    sheet.mistake("rooted", 1 / noise, "Only the noise has a root; compute is proportional to B.")

    sheet.number(
        "eta",
        "New learning rate by the linear scaling rule",
        eta * factor,
        follow=lambda compute_factor: eta * compute_factor,
    )
    sheet.mistake(
        "root-scaling", eta / noise, "You scaled by the root; the linear rule uses the whole ratio."
    )
    sheet.mistake("divided", eta / factor, "You divided; the rate moves the same way as the batch.")

    sheet.step("For a batch of B, noise goes as 1/√B; compute and the scaled rate go as B.")
    sheet.step("Noise ratio", fill("sqrt({}/{})", old, new), noise)
    sheet.step("Compute factor", fill("{}/{}", new, old), factor)
    sheet.step("New rate", fill("{}*{}/{}", eta, new, old), eta * factor)
    if old != new:
        gap = max(factor, 1 / factor)
        sheet.step(
            f"A larger batch's update costs {figure(gap)} times as much, to divide the noise "
            f"by {figure(gap**0.5)}."
        )


TWIST = Twist(
    "the new batch is four times its size in the last question",
    given="new",
    change=times(4),
    part="noise_ratio",
)
