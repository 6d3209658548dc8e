from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Positive,
    Sheet,
    Vector,
    figure,
    fill,
    mean_of,
    same_length,
)
from quizzer.generators.optimisers.bowl import UPHILL


def draw(rng: Dice) -> Givens:
    x = rng.integers(rng.randint(3, 4), 1, 5, distinct=True)
    slope, w = rng.decimals(2, 1, 4, 0.5, distinct=True)
    y = [max(1, round(slope * each) + rng.randint(-1, 1)) for each in x]
    return {"x": x, "y": y, "w": w, "eta": rng.choice([0.01, 0.02, 0.05])}


def solve(sheet: Sheet, x: Vector, y: Vector, w: Number, eta: Positive) -> None:
    same_length(x=x, y=y)
    slopes = 2 * (w * x - y) * x
    mean = slopes.mean()

    def updated(gradient: float) -> float:
        return w - eta * gradient

    sheet.say(sheet.scenario.setting, f"The model is ŷ = wx, now with w = {figure(w)}.")
    sheet.table(["Example", *range(1, len(x) + 1)], ["x", *x], ["y", *y])
    sheet.say(
        "The loss of this mini-batch is the mean of (y - ŷ)², with no factor ½.",
        f"The learning rate is η = {figure(eta)}.",
    )

    sheet.number("gradient", "Gradient of the batch's loss with respect to w", mean)
    sheet.mistake("summed", slopes.sum(), "That is the sum; divide by the size of the batch.")
    sheet.mistake("lost-two", mean / 2, "You lost the 2 that comes from differentiating a square.")
    sheet.mistake("sign", -mean, "The sign is reversed: the slope of (y - wx)² is 2(wx - y)x.")
    sheet.mistake(
        "no-chain-rule",
        2 * (w * x - y).mean(),
        "That is the slope in ŷ; multiply each term by its x to get the slope in w.",
    )

    sheet.number("w", "w after one SGD update on this batch", updated(mean), follow=updated)
    sheet.mistake("uphill", updated(-mean), UPHILL)
    sheet.mistake("no-rate", w - mean, "You subtracted the whole gradient; multiply it by η first.")

    sheet.step("Each example's gradient is 2(wx - y)x; the batch's is their mean.")
    for i, slope in enumerate(slopes):
        sheet.step(f"Example {i + 1}", fill("2*({}*{} - {})*{}", w, x[i], y[i], x[i]), slope)
    sheet.step("Gradient", mean_of("{}", slopes), mean)
    sheet.step("New w", fill("{} - {}*{}", w, eta, mean), updated(mean))
