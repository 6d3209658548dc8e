from itertools import combinations

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Probabilities,
    Sheet,
    Twist,
    added,
    figures,
    fill,
    product_of,
    require,
)
from quizzer.maths import Array

TWIST = Twist(
    "each classifier is wrong as often as it used to be right",
    given="accuracies",
    change=lambda accuracies: [round(1 - accuracy, 10) for accuracy in accuracies],
    part="majority",
)


def draw(rng: Dice) -> Givens:
    if rng.chance(0.25):
        return {"accuracies": [rng.decimal(0.6, 0.9, 0.05)] * rng.choice((3, 5))}
    return {"accuracies": [*rng.decimals(2, 0.6, 0.9), rng.decimal(0.55, 0.95, 0.05)]}


def solve(sheet: Sheet, accuracies: Probabilities) -> None:
    voters = len(accuracies)
    require(voters in (3, 5), "accuracies must have 3 or 5 entries, one for each classifier.")
    winning = range(voters // 2 + 1, voters + 1)
    ways = {right: _ways(accuracies, right) for right in winning}
    chances = {right: sum(way.prod() for way in ways[right]) for right in winning}
    majority, alike = sum(chances.values()), len(set(accuracies)) == 1

    sheet.say(sheet.scenario.setting, "There are two classes, and the majority decides.")
    sheet.say(
        f"The classifiers have the accuracies {figures(accuracies, 7)}.",
        "Whether one is right is independent of whether the others are.",
    )

    sheet.number("majority", "Probability that the majority is right", majority)
    sheet.mistake(
        "no-unanimity",
        majority - chances[voters],
        "You left out the case in which every classifier is right.",
    )
    sheet.mistake(
        "mean-accuracy",
        accuracies.mean(),
        "That is the mean accuracy. Add the probabilities of the outcomes in which most are right.",
    )
    sheet.mistake(
        "no-coefficient",
        sum(ways[right][0].prod() for right in winning),
        "Multiply each term by the number of ways to choose which classifiers are right.",
        when=alike,
    )

    sheet.step("Add the probabilities of all the outcomes in which most votes are right.")
    for right in winning:
        if alike and right < voters:
            p = accuracies[0]
            working = fill("{}*{}**{}*{}**{}", len(ways[right]), p, right, 1 - p, voters - right)
        else:
            working = " + ".join(product_of("{}", way) for way in ways[right])
        sheet.step(f"Exactly {right} are right", working, chances[right])
    sheet.step("The majority is right", added(chances.values()), majority)


def _ways(accuracies: Array, right: int) -> list[Array]:
    """For each choice of which voters are right, the probability of each voter's result."""
    places = range(len(accuracies))
    return [
        np.where(np.isin(places, chosen), accuracies, 1 - accuracies)
        for chosen in combinations(places, right)
    ]
