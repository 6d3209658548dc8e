from itertools import accumulate

from quizzer.generators.kit import (
    Counts,
    Dice,
    Givens,
    Positive,
    Sheet,
    Twist,
    Vector,
    at_least,
    figure,
    fill,
    require,
    same_length,
    times,
)


def draw(rng: Dice) -> Givens:
    cheap = rng.choice((1, 2, 5))
    dear = cheap * rng.choice((3, 4, 5, 8, 10))
    # The cheap errors are the common ones, so that any of the thresholds can win.
    common = list(accumulate(rng.randint(2, 14) * growth for growth in (1, 1, 2, 4)))
    rare = list(accumulate(rng.randint(1, 3 * growth) for growth in (1, 1, 2, 3)))
    if rng.scenario.dear == "fn":
        fp, fn, fp_cost, fn_cost = common[::-1], rare, cheap, dear
    else:
        fp, fn, fp_cost, fn_cost = rare[::-1], common, dear, cheap
    thresholds = sorted(rng.decimals(4, 0.1, 0.9, distinct=True))
    return {"thresholds": thresholds, "fp": fp, "fn": fn, "fp_cost": fp_cost, "fn_cost": fn_cost}


def solve(
    sheet: Sheet, thresholds: Vector, fp: Counts, fn: Counts, fp_cost: Positive, fn_cost: Positive
) -> None:
    same_length(thresholds=thresholds, fp=fp, fn=fn)
    at_least(2, thresholds=thresholds)
    require(len(set(thresholds)) == len(thresholds), "thresholds has a repeat. List each once.")
    costs, errors = fp_cost * fp + fn_cost * fn, fp + fn
    best = thresholds[costs.argmin()]
    sheet.avoid(sorted(costs)[1] < 1.02 * costs.min())

    sheet.say(sheet.scenario.setting, "These are its errors on a validation set.")
    sheet.table(["Threshold", *thresholds], ["False positives", *fp], ["False negatives", *fn])
    sheet.say(
        f"A false positive costs {figure(fp_cost, 7)}, a false negative {figure(fn_cost, 7)},",
        "and a right answer nothing. Of two thresholds that tie, take the first.",
    )

    sheet.vector("costs", "Total cost at each threshold, left to right", costs)
    sheet.exact(when=(costs % 1 == 0).all())
    sheet.labels(figure(threshold, 7) for threshold in thresholds)
    sheet.mistake(
        "costs-swapped",
        fn_cost * fp + fp_cost * fn,
        "You swapped the costs of a false positive and a false negative.",
    )
    sheet.mistake("counted-errors", errors, "Those are counts; multiply each error by its cost.")

    sheet.number(
        "threshold", "Cheapest threshold", best, follow=lambda costs: thresholds[costs.argmin()]
    )
    sheet.mistake(
        "fewest-errors",
        thresholds[errors.argmin()],
        "That has the fewest errors, so the best accuracy, but not the lowest cost.",
        when=costs[errors.argmin()] > costs.min(),
    )

    sheet.step("Multiply each kind of error by its cost, add, and take the smallest total.")
    for threshold, alarms, misses, cost in zip(thresholds, fp, fn, costs, strict=True):
        working = fill("{}*{} + {}*{}", alarms, fp_cost, misses, fn_cost)
        sheet.step(f"At {figure(threshold, 7)}", working, cost)
    sheet.step("The cheapest threshold", None, best)


TWIST = Twist(
    "a false negative costs five times as much", given="fn_cost", change=times(5), part="threshold"
)
