import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Twist,
    Vector,
    at_least,
    figure,
    figures,
    mean_of,
    sum_of,
)
from quizzer.generators.unsupervised.cluster_rows import cluster_rows
from quizzer.maths import Array


def draw(rng: Dice) -> Givens:
    left, right = rng.shuffled(rng.choice([[2, 3], [3, 3], [2, 4]]))
    return {
        "points": _with_round_mean(rng, left, 0, 7) + _with_round_mean(rng, right, 8, 15),
        "centres": [rng.randint(1, 6), rng.randint(9, 14)],
    }


def _with_round_mean(rng: Dice, count: int, low: int, high: int) -> list[int]:
    while True:
        points = sorted(rng.integers(count, low, high, distinct=True))
        if 2 * sum(points) % count == 0:
            return points


def solve(sheet: Sheet, points: Vector, centres: Vector) -> None:
    at_least(2, points=points, centres=centres)
    gaps = np.abs(points[:, None] - centres)
    is_nearest = np.isclose(gaps, gaps.min(axis=1, keepdims=True), rtol=1e-9, atol=0)
    assigned = is_nearest.argmax(axis=1)
    clusters = [points[assigned == i] for i in range(len(centres))]
    pairs = list(zip(clusters, centres, strict=True))
    moved = np.array([members.mean() if len(members) else old for members, old in pairs])
    has_tie = is_nearest.sum(axis=1).max() > 1
    smallest = min(map(len, clusters))
    sheet.avoid(has_tie or smallest < 2 or (moved % 0.5).any() or (moved == centres).any())

    def inertia_about(centres: Array) -> float:
        return float(np.sum((points - centres[assigned]) ** 2))

    sheet.say(sheet.scenario.setting, f"The points are {figures(points, 7)}.")
    sheet.say(
        f"The centres start at {figures(centres, 7)}. Run one round of k-means: assign the points,",
        "and then move the centres. Do not assign the points a second time.",
        "A tied point goes to the earlier centre." if has_tie else "",
        "A centre with no points stays where it is." if smallest == 0 else "",
    )

    sheet.vector("centres", "New centres, in the same order", moved)
    sheet.mistake(
        "old-centre-included",
        [np.append(members, old).mean() for members, old in pairs],
        "You averaged in the old centre. A new centre is the mean of its points alone.",
    )

    inertia = inertia_about(moved)
    sheet.number(
        "inertia", "Sum of squared distances to the new centres", inertia, follow=inertia_about
    )
    sheet.mistake(
        "unsquared",
        np.abs(points - moved[assigned]).sum(),
        "You added the distances themselves. Square each one before adding.",
    )
    sheet.mistake(
        "old-centres",
        inertia_about(centres),
        "You measured to the starting centres. Measure to the centres after they move.",
    )
    sheet.mistake(
        "averaged", inertia / len(points), "That is the mean squared distance. Give the sum."
    )

    sheet.step("Give each point to its nearest centre, then move each centre to its points' mean.")
    for (members, old), new in zip(pairs, moved, strict=True):
        if len(members):
            sheet.step(f"The centre at {figure(old, 7)} moves to", mean_of("{}", members), new)
        else:
            sheet.step("A centre with no points stays at", value=new)
    sheet.step("Sum of squares", sum_of("({} - {})**2", points, moved[assigned]), inertia)
    rows = np.arange(1, len(centres) + 1)
    title = "Each centre moves to the mean of its points"
    sheet.picture(cluster_rows, points, assigned + 1, (moved, rows), "new centres", title)


TWIST = Twist(
    "the last point is larger by 12",
    given="points",
    change=lambda points: [*points[:-1], points[-1] + 12],
    part="centres",
)
