import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Vector,
    added,
    at_least,
    figures,
    fill,
    require,
    sum_of,
)


def draw(rng: Dice) -> Givens:
    sizes = rng.shuffled([*rng.integers(rng.randint(3, 4), 2, 6), rng.randint(10, 24)])
    return {"errors": np.multiply(sizes, rng.labels(len(sizes), (-1, 1)))}


def solve(sheet: Sheet, errors: Vector) -> None:
    at_least(2, errors=errors)
    require(errors.all(), "No loss is a multiple of 0. Leave out the errors that are 0.")
    sizes = abs(errors)
    worst, best = sizes.max(), sizes.min()
    growth = (worst / best) ** 2
    squared, absolute = 100 * worst**2 / (sizes @ sizes), 100 * worst / sizes.sum()

    sheet.say(sheet.scenario.setting, f"Its errors are {figures(errors, 7)}.")
    sheet.say("How far does the worst error, the largest in size, dominate each loss?")

    sheet.number("growth", "Largest squared error, as a multiple of the smallest", growth)
    sheet.mistake("linear", worst / best, "That is the ratio of the errors' sizes; square it.")
    sheet.mistake(
        "one-squared", worst**2 / best, "You squared only the worst error; square the smallest too."
    )

    left_out = "You left the worst error out of the total; a share is of the whole."
    sheet.percent("squared_share", "Worst error's share of the total squared error, in %", squared)
    sheet.mistake("not-squared", absolute, "That is its share of the sizes; square each one first.")
    sheet.mistake(
        "total-squared", absolute**2 / 100, "You squared the total; add up the squares instead."
    )
    sheet.mistake("left-out", 100 * squared / (100 - squared), left_out)

    sheet.percent(
        "absolute_share", "Worst error's share of the total absolute error, in %", absolute
    )
    sheet.mistake(
        "squared", squared, "That is its share of the squares; use the sizes as they are."
    )
    sheet.mistake(
        "signs-kept",
        100 * worst / abs(errors.sum()),
        "You let errors cancel in the total; add their absolute values.",
    )
    sheet.mistake("left-out", 100 * absolute / (100 - absolute), left_out)

    sheet.step("An error k times as large costs k² times as much in MSE, k times in MAE.")
    sheet.step("Multiple", fill("({}/{})**2", worst, best), growth)
    sheet.step("Squared, in %", fill("100*{}**2/({})", worst, sum_of("{}**2", sizes)), squared)
    sheet.step("Absolute, in %", fill("100*{}/({})", worst, added(sizes)), absolute)
