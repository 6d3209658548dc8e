from quizzer.generators.kit import (
    Counts,
    Dice,
    Givens,
    Sheet,
    Twist,
    at_least,
    figures,
    first_entry,
    not_zero,
    plus,
)
from quizzer.generators.trees_and_ensembles.impurity import bits, bits_working, gini, gini_working
from quizzer.maths.information import NATS_PER_BIT

TWIST = Twist(
    "the first class has 10 more rows", given="counts", change=first_entry(plus(10)), part="gini"
)


def draw(rng: Dice) -> Givens:
    parts = rng.choice((8, 10))
    total = parts * rng.choice((1, 2, 3, 4, 5, 10))
    shares = rng.distribution(rng.choice((2, 3, 3)), 1 / parts)
    return {"counts": [round(total * share) for share in shares]}


def solve(sheet: Sheet, counts: Counts) -> None:
    at_least(2, counts=counts)
    not_zero(counts=counts)
    impurity, entropy = gini(counts), bits(counts)

    sheet.say(sheet.scenario.setting)
    sheet.say(f"At one node, the numbers of training rows per class are {figures(counts, 7)}.")

    sheet.number("gini", "Gini impurity", impurity)
    sheet.mistake("purity", 1 - impurity, "That is Σp², which measures purity. Subtract it from 1.")
    sheet.mistake(
        "error-rate",
        1 - counts.max() / counts.sum(),
        "That is the node's misclassification rate. Gini impurity is 1 − Σp².",
    )

    sheet.number("entropy", "Entropy in bits", entropy)
    sheet.mistake("nats", entropy * NATS_PER_BIT, "That is in nats. Divide by ln 2 to get bits.")
    sheet.mistake("minus-lost", -entropy, "You lost the minus sign. Entropy is never negative.")

    sheet.step("Divide each count by the total to get the class proportions p.")
    sheet.step("Gini impurity, 1 − Σp²", gini_working(counts), impurity)
    sheet.step("Entropy, −Σp·log₂ p", bits_working(counts), entropy)
