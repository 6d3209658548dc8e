import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    OpenProbability,
    PositiveCount,
    Sheet,
    counted,
    figure,
    fill,
)

# The smallest positive float64 is 2**-1074, and anything up to half of it rounds to 0.
LOG10_OF_UNDERFLOW = -1075 * np.log10(2)


def draw(rng: Dice) -> Givens:
    return {
        "factor": rng.choice([1, 2, 4, 5]) / 10 ** rng.randint(3, 5),
        "count": rng.randrange(40, 190, 10),
    }


def solve(sheet: Sheet, factor: OpenProbability, count: PositiveCount) -> None:
    ln, log10 = count * np.log(factor), count * np.log10(factor)
    underflows = log10 <= LOG10_OF_UNDERFLOW
    # Stay clear of the subnormal range, where the product survives but loses its figures.
    sheet.avoid(-335 < log10 < -300)

    sheet.say(
        sheet.scenario.setting,
        f"In one class, the likelihood is {figure(factor, 7)} for every word of the text,",
        f"which is {counted(count, 'word')} long.",
    )
    sheet.say(
        "Naive Bayes multiplies these; ignore the prior.",
        "The smallest positive float64 is about 5 × 10⁻³²⁴.",
    )

    one_word = "That is one word's log; multiply by the number of words."
    sheet.number("ln_product", "Natural log of the product", ln)
    sheet.mistake("log10", log10, "You used base 10; this part wants the natural log.")
    sheet.mistake("one-word", np.log(factor), one_word)
    sheet.mistake(
        "log-of-sum", np.log(count * factor), "That is the log of their sum; add their logs."
    )

    sheet.number(
        "log10_product",
        "Base-10 log of the product",
        log10,
        follow=lambda ln_product: ln_product / np.log(10),
    )
    sheet.mistake("natural", ln, "That is the natural log; divide it by ln 10.")
    sheet.mistake("one-word", np.log10(factor), one_word)

    sheet.yes_no(
        "underflows",
        "Does the product round to 0 in float64?",
        underflows,
        follow=lambda log10_product: log10_product <= LOG10_OF_UNDERFLOW,
    )
    sheet.labels(["underflow", "representable, fits"])

    sheet.step("The log of a product is the sum of the logs, which stays a modest number.")
    sheet.step("Natural log", fill("{}*ln({})", count, figure(factor, 7)), ln)
    sheet.step("Base-10 log", fill("{}/ln(10)", ln), log10)
    limit = figure(LOG10_OF_UNDERFLOW)
    if underflows:
        sheet.step(f"That is below {limit}, so the product rounds to 0. Compare logs instead.")
    else:
        sheet.step(f"That is above {limit}, so it survives; a long enough text would not.")
