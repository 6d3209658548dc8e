import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Positive,
    Sheet,
    Twist,
    Vector,
    figure,
    fill,
    mean_of,
    require,
    same_length,
    times,
)

TWIST = Twist("the learning rate is halved", given="eta", change=times(0.5), part="prediction")


def draw(rng: Dice) -> Givens:
    x = sorted(rng.integers(4, 1, 9, distinct=True))
    last_left = rng.choice((1, 1, 2))
    return {
        "x": x,
        "y": sorted(rng.decimals(4, 2, 30, 2), reverse=rng.chance(0.5)),
        "threshold": (x[last_left] + x[last_left + 1]) / 2,
        "eta": rng.decimal(0.1, 0.5),
    }


def solve(sheet: Sheet, x: Vector, y: Vector, threshold: Number, eta: Positive) -> None:
    same_length(x=x, y=y)
    require(
        x.min() <= threshold < x.max(),
        "The threshold leaves one leaf empty. Put it between two values of x.",
    )
    start, targets = y.mean(), y[x <= threshold]
    leaf = targets.mean() - start
    prediction = start + eta * leaf
    sheet.avoid(not float(2 * leaf).is_integer())
    sheet.avoid(len(targets) != _best_left_size(y))

    sheet.say(
        sheet.scenario.setting,
        "The loss is ½(y − F)², where F is the prediction, and F starts at the best constant.",
    )
    sheet.table(["Row", *range(1, len(x) + 1)], ["x", *x], ["y", *y])
    sheet.say(
        f"The first tree is a stump that sends x ≤ {figure(threshold, 7)} to its left leaf.",
        f"The learning rate is η = {figure(eta, 7)}.",
    )

    sheet.number("start", "Starting prediction", start)
    sheet.mistake("zero", 0, "The constant with the least squared error is the mean of y.")

    sheet.number(
        "leaf",
        "Value of the left leaf, before η is applied",
        leaf,
        follow=lambda start: targets.mean() - start,
    )
    sheet.mistake(
        "targets",
        targets.mean(),
        "That is the mean target. The tree is fitted to the residuals, y − F.",
    )
    sheet.mistake(
        "sign", -leaf, "That is the mean of F − y, the gradient. The tree fits its negative, y − F."
    )

    sheet.number(
        "prediction",
        "New prediction for a row in the left leaf",
        prediction,
        follow=lambda start, leaf: start + eta * leaf,
    )
    sheet.mistake(
        "no-rate", start + leaf, "You added the whole leaf value. Multiply it by η first."
    )
    sheet.mistake("step-only", eta * leaf, "That is the change. Add it to the starting prediction.")

    sheet.step("Start at the mean, fit the tree to the residuals, and add η times its value.")
    sheet.step("Start", mean_of("{}", y), start)
    sheet.step("Mean residual on the left", mean_of("{}", targets - start), leaf)
    sheet.step("New prediction", fill("{} + {}*{}", start, eta, leaf), prediction)


def _best_left_size(y: Vector) -> int:
    """How many rows the least-squares stump puts on the left, if the rows are sorted by x."""
    sizes = np.arange(1, len(y))
    gains = np.cumsum(y - y.mean())[:-1] ** 2 / (sizes * (len(y) - sizes))
    return int(sizes[gains.argmax()])
