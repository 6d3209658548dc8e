import numpy as np

from quizzer.generators.foundations.medians import median_step, unsorted_mistake
from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    Vector,
    added,
    figure,
    figures,
    require,
)


def draw(rng: Dice) -> Givens:
    y = rng.integers(rng.randint(4, 6), 2, 20, distinct=True)
    replaces = {"replaces": rng.choice(y)} if rng.chance(0.5) else {}
    return {"y": y, "outlier": rng.randrange(60, 200, 5), **replaces}


def solve(sheet: Sheet, y: Vector, outlier: Number, replaces: Number | None = None) -> None:
    if replaces is None:
        after = np.append(y, outlier)
        change = f"One more value, {figure(outlier, 7)}, joins them."
    else:
        require(replaces in y, "replaces must be a value in y. Leave it out to append the outlier.")
        after = y.copy()
        after[np.argmax(y == replaces)] = outlier
        change = f"One value, {figure(replaces, 7)}, is then replaced by {figure(outlier, 7)}."
    mean, median = after.mean(), np.median(after)
    old_mean, old_median = y.mean(), np.median(y)

    sheet.say(sheet.scenario.setting, f"They are {figures(y, 7)}.", change)
    if len(after) % 2 == 0:
        sheet.say("With an even count, the median is halfway between the middle two.")

    sheet.number("mean", "Mean after the change", mean)
    sheet.mistake(
        "gave-median", median, "That is the median; the mean is the total over the count."
    )
    sheet.mistake("old-mean", old_mean, "That is the old mean; every value moves the mean.")
    sheet.mistake(
        "old-count",
        after.sum() / len(y),
        "You divided by the old count; there is one more value now.",
        when=replaces is None,
    )
    sheet.mistake(
        "old-value-kept",
        np.append(y, outlier).mean(),
        "You kept the old value as well; the new one takes its place.",
        when=replaces is not None,
    )

    sheet.number("median", "Median after the change", median)
    sheet.mistake(
        "gave-mean", mean, "That is the mean; the median is the middle value, once sorted."
    )
    unsorted_mistake(sheet, after)
    sheet.mistake(
        "old-median",
        old_median,
        "That is the old median; the change puts something else in the middle, so sort again.",
        when=old_median != median,
    )

    sheet.step("The mean feels how far out a value is; the median only which side it is on.")
    sheet.step("Mean", f"({added(after)})/{len(after)}", mean)
    median_step(sheet, after)
    sheet.step(f"The mean {_moved(old_mean, mean)}; the median {_moved(old_median, median)}.")


def _moved(old: float, new: float) -> str:
    return "did not move" if old == new else f"went from {figure(old)} to {figure(new)}"
