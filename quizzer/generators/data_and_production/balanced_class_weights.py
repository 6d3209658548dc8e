from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCounts,
    Sheet,
    Twist,
    added,
    at_least,
    fill,
    first_entry,
    times,
)
from quizzer.generators.kit.layers import bars

TWIST = Twist(
    "the first class has twice as many examples",
    given="counts",
    change=first_entry(times(2)),
    part="weights",
)

_RATIOS = (
    (1, 3), (1, 4), (1, 5), (1, 9), (1, 19), (1, 24), (1, 49), (2, 3),
    (1, 2, 3), (1, 1, 4), (1, 3, 8), (1, 2, 12), (1, 4, 10), (2, 3, 10), (1, 5, 24), (1, 2, 6),
)  # fmt: skip


def draw(rng: Dice) -> Givens:
    unit = rng.choice((10, 20, 30, 40, 50, 100, 200))
    return {"counts": [unit * share for share in rng.shuffled(rng.choice(_RATIOS))]}


def solve(sheet: Sheet, counts: PositiveCounts) -> None:
    at_least(2, counts=counts)
    classes, total = len(counts), counts.sum()
    weights = total / (classes * counts)
    names = [f"Class {number}" for number in range(1, classes + 1)]
    sheet.say(sheet.scenario.setting)
    sheet.table(["", *names], ["Examples", *counts])
    sheet.say(
        "Each example is weighted by its class.",
        "Choose balanced weights: every class has the same total weight, "
        "and the mean weight over all the examples is 1.",
    )

    sheet.vector("weights", "Weight of one example from each class, in order", weights)
    sheet.mistake(
        "no-class-count",
        total / counts,
        "Those weights average K, the number of classes. Divide by K as well: "
        "n/(K × the class's count).",
    )
    sheet.mistake(
        "by-frequency",
        counts / total,
        "Those are the class frequencies. A rarer class needs a larger weight: "
        "n/(K × the class's count).",
    )

    sheet.step("The weights of n examples sum to n, so each of the K classes gets n/K.")
    sheet.step("Total weight per class", f"({added(counts)})/{classes}", total / classes)
    for name, count, weight in zip(names, counts, weights, strict=True):
        sheet.step(name, fill("{}/{}", total / classes, count), weight)
    sheet.picture(bars, "Weight of one example", names, weights)
