import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Label,
    Number,
    Sheet,
    Vector,
    figure,
    figures,
    fill,
    mean_of,
    require,
    sum_of,
)


def draw(rng: Dice) -> Givens:
    count = rng.randint(4, 5)
    values = rng.integers(count, *rng.scenario.span, distinct=True)
    values[0] += -sum(values) % count  # a whole mean keeps the squares easy
    return {"values": values, "x": rng.choice(values), "ddof": rng.choice([0, 0, 1])}


def solve(sheet: Sheet, values: Vector, x: Number, ddof: Label = 0) -> None:
    require(np.ptp(values), "The values have no spread. Give at least two different ones.")
    mean, std, other_std = values.mean(), values.std(ddof=ddof), values.std(ddof=1 - ddof)
    gap = x - mean
    asked, unasked = ("n - 1", "n") if ddof == 1 else ("n", "n - 1")
    wrong_divisor = f"You divided the squared deviations by {unasked}; divide by {asked} here."

    sheet.say(sheet.scenario.setting)
    sheet.say(f"The training values are {figures(values, 7)}.")
    sheet.say(
        f"Standardise with the {'sample' if ddof == 1 else 'population'} standard deviation",
        f"(ddof = {ddof}, dividing by {asked}).",
    )

    sheet.number("std", "Standard deviation", std)
    sheet.mistake("other-ddof", other_std, wrong_divisor)
    sheet.mistake("variance", std**2, "That is the variance; take its square root.")

    sheet.number("z", f"z-score of {figure(x, 7)}", gap / std, follow=lambda std: gap / std)
    sheet.mistake("other-ddof", gap / other_std, wrong_divisor)
    sheet.mistake("variance", gap / std**2, "You divided by the variance; use its square root.")
    sheet.mistake("not-centred", x / std, "You did not centre; subtract the mean before dividing.")
    sheet.mistake("sign", -gap / std, "The sign is flipped; take the value minus the mean.")

    squares = sum_of("{}**2", values - mean)
    sheet.step("A z-score counts standard deviations from the mean: (x - mean)/σ.")
    sheet.step("Mean", mean_of("{}", values), mean)
    sheet.step("σ", fill("sqrt(({})/{})", squares, len(values) - ddof), std)
    sheet.step("z", fill("({} - {})/{}", x, mean, std), gap / std)
    sheet.step("Test data is scaled with this same mean and σ, never with its own.")
