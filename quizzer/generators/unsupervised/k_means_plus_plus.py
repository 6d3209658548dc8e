import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    require,
    sum_of,
)
from quizzer.generators.kit.layers import bars


def draw(rng: Dice) -> Givens:
    points = sorted(rng.integers(rng.choice([5, 6]), 0, 12, distinct=True))
    *centres, candidate = rng.sample(points, 3)
    return {"points": points, "centres": centres, "candidate": candidate}


def solve(sheet: Sheet, points: Vector, centres: Vector, candidate: Number) -> None:
    places = np.flatnonzero(points == candidate)
    require(len(places) == 1, "candidate must occur exactly once in points.")
    require(np.isin(centres, points).all(), "Each of the centres must be one of the points.")
    place = int(places[0])
    gaps = np.abs(points[:, None] - centres)
    nearest, farthest = gaps.min(axis=1), gaps.max(axis=1)
    require(nearest.any(), "Every point is already a centre. Give another point.")
    total = np.sum(nearest**2)
    chances = nearest**2 / total

    sheet.say(sheet.scenario.setting, f"The points are {figures(points, 7)}.")
    sheet.say(
        f"So far, k-means++ has placed centres at {figures(centres, 7)}.",
        "It chooses the next centre with a single random draw.",
    )

    sheet.number("chance", f"Probability of the point at {figure(candidate, 7)}", chances[place])
    sheet.mistake(
        "unsquared",
        nearest[place] / nearest.sum(),
        "You weighted each point by its distance. The weight is the squared distance.",
    )
    sheet.mistake(
        "farthest-centre",
        farthest[place] ** 2 / np.sum(farthest**2),
        "You measured to each point's farthest centre. Measure to its nearest centre.",
    )
    sheet.mistake(
        "uniform",
        1 / np.count_nonzero(nearest),
        "Only the first centre is drawn uniformly. Later draws favour distant points.",
    )

    sheet.step("Each point is weighted by D², where D is its distance to the nearest centre.")
    sheet.step(f"In order, the distances D are {figures(nearest)}.")
    sheet.step("Total weight", sum_of("{}**2", nearest), total)
    sheet.step("Probability", fill("{}**2/{}", nearest[place], total), chances[place])
    names = [f"at {figure(point)}" for point in points]
    sheet.picture(bars, "The chance of being the next centre", names, chances, [place])


TWIST = Twist(
    "only the first of the centres has been placed",
    given="centres",
    change=lambda centres: centres[:1],
    part="chance",
)
