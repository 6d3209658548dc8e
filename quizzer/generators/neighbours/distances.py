from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    Sheet,
    Vector,
    added,
    figure,
    figures,
    fill,
    same_length,
    sum_of,
)
from quizzer.generators.neighbours.points import euclidean_working
from quizzer.generators.pictures.plane import two_routes
from quizzer.maths.neighbours import minkowski

Order = Annotated[float, Numbers(least=1, most=10)]


def draw(rng: Dice) -> Givens:
    size = rng.randint(2, 4)
    givens: Givens = {"a": rng.integers(size, 0, 9), "b": rng.integers(size, 0, 9)}
    return givens | ({"p": 3} if rng.chance(0.3) else {})


def solve(sheet: Sheet, a: Vector, b: Vector, p: Order | None = None) -> None:
    same_length(a=a, b=b)
    gaps = a - b
    sheet.avoid(gaps.min() >= 0 or gaps.max() <= 0)
    euclidean, manhattan = float(minkowski(gaps, 2)), float(minkowski(gaps, 1))

    sheet.say(sheet.scenario.setting)
    sheet.say(f"As vectors, a = {figures(a, 7)} and b = {figures(b, 7)}.")
    sheet.say("Find how far apart they are, without rescaling any feature.")
    sheet.step("Find the gaps a - b. Euclidean squares them; Manhattan adds their sizes.")
    sheet.step(f"The gaps are {figures(gaps)}.")

    sheet.number("euclidean", "Euclidean distance", euclidean)
    sheet.mistake("no-root", euclidean**2, "That is the squared distance; take its square root.")
    sheet.mistake(
        "manhattan", manhattan, "That is Manhattan; square the gaps, add them and take the root."
    )
    sheet.mistake(
        "largest-gap", np.abs(gaps).max(), "That is the largest gap alone; every gap counts."
    )
    sheet.step("Euclidean", euclidean_working(gaps), euclidean)

    sheet.number("manhattan", "Manhattan distance", manhattan)
    sheet.mistake(
        "signs-kept", abs(gaps.sum()), "You let gaps of opposite sign cancel; add their sizes."
    )
    sheet.mistake("euclidean", euclidean, "That is Euclidean; add the gaps' sizes, unsquared.")
    sheet.step("Manhattan", added(np.abs(gaps)), manhattan)

    if p is not None:
        distance = float(minkowski(gaps, p))
        sheet.number("minkowski", f"Minkowski distance with p = {figure(p)}", distance)
        sheet.mistake("no-root", distance**p, "That is the sum of powers; raise it to 1/p.")
        sheet.mistake(
            "square-root", distance ** (p / 2), "You took the square root; take the p-th root."
        )
        powers = sum_of("{}**" + figure(p, 7), np.abs(gaps))
        sheet.step("Minkowski", fill("({})**(1/{})", powers, p), distance)
    sheet.step("A straight line is never longer than a walk along the axes.")
    sheet.picture(two_routes, a, b)
