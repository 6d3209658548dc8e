from typing import Annotated

from quizzer.generators.kit import Dice, Givens, Numbers, PositiveCount, Sheet, counted, fill

Features = Annotated[int, Numbers(whole=True, least=1, most=500)]
_EXACT_BELOW = 2**53


def draw(rng: Dice) -> Givens:
    return {"features": rng.randint(5, 20), "classes": rng.randint(2, 12)}


def solve(sheet: Sheet, features: Features, classes: PositiveCount = 2) -> None:
    d = features
    joint, total = 2.0**d - 1, classes * d + classes - 1

    sheet.say(
        sheet.scenario.setting,
        f"There are {counted(d, 'binary feature')} and {counted(classes, 'class', 'classes')}.",
    )
    sheet.say(
        "Count free parameters: leave out any probability that the others fix. The full model",
        "assumes no independence; the naive one is Bernoulli naive Bayes.",
    )

    ask = sheet.integer if joint < _EXACT_BELOW else sheet.number
    ask("joint", "Full model: parameters for one class, without its prior", joint)
    sheet.mistake(
        "no-minus-one", 2.0**d, "That counts the patterns; they sum to 1, so the last is not free."
    )
    sheet.mistake("squared", d**2, "You squared d; each feature doubles the number of patterns.")
    sheet.mistake("naive", d, "That assumes independence; without it each pattern needs its own.")

    sheet.integer("naive", "Naive model: parameters for one class, without its prior", d)
    sheet.mistake("both-values", 2 * d, "P(no) is 1 - P(yes), so a feature needs one parameter.")
    sheet.mistake("minus-one", d - 1, "Different features' probabilities need not sum to 1.")

    sheet.integer(
        "total",
        "Naive model: parameters in all, with the priors",
        total,
        follow=lambda naive: classes * naive + classes - 1,
    )
    sheet.mistake("no-priors", classes * d, "You left out the priors: one fewer than the classes.")
    sheet.mistake("every-prior", total + 1, "The priors sum to 1, so the last is not free.")

    sheet.step("The full model gives every pattern a probability, and these sum to 1.")
    sheet.step("Full, one class", fill("2**{} - 1", d), joint)
    sheet.step("Naive, one class (a probability for each feature)", value=d)
    sheet.step("Naive, in all", fill("{}*{} + ({} - 1)", classes, d, classes), total)
    sheet.step("Independence turns exponential growth in the features into linear growth.")
