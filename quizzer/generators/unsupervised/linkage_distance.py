import numpy as np

from quizzer.generators.kit import Dice, Givens, Sheet, Twist, Vector, figures, mean_of, require

MOST_PAIRS = 400


def draw(rng: Dice) -> Givens:
    # A lopsided cluster keeps the average well away from the midpoint of the other two linkages.
    lopsided = rng.choice([[0, 1, 5], [0, 4, 5], [0, 1, 6], [0, 5, 6], [0, 1, 8], [0, 7, 8]])
    left, right = rng.shuffled([lopsided, [0, rng.randint(1, 4)]])
    start = rng.randint(0, 6)
    # The gap is wider than either cluster, so every linkage would merge these two last.
    restart = start + left[-1] + lopsided[-1] + rng.randint(2, 3)
    return {"first": [start + x for x in left], "second": [restart + x for x in right]}


def solve(sheet: Sheet, first: Vector, second: Vector) -> None:
    pairs = len(first) * len(second)
    require(pairs <= MOST_PAIRS, f"Give smaller clusters, with at most {MOST_PAIRS} pairs across.")
    across = np.abs(first[:, None] - second).ravel()
    single, complete, average = across.min(), across.max(), across.mean()
    both = np.concatenate([first, second])
    every_pair = np.abs(both[:, None] - both)[np.triu_indices(len(both), 1)]

    sheet.say(
        sheet.scenario.setting,
        f"One cluster holds {figures(first, 7)}, and another holds {figures(second, 7)}.",
    )
    sheet.say("Find the distance between these clusters under each linkage. Distance is Euclidean.")

    sheet.number("single", "Single linkage", single)
    sheet.mistake(
        "farthest-pair", complete, "That is complete linkage. Single linkage uses the closest pair."
    )

    sheet.number("complete", "Complete linkage", complete)
    sheet.mistake(
        "closest-pair", single, "That is single linkage. Complete linkage uses the farthest pair."
    )

    sheet.number("average", "Average linkage", average)
    sheet.mistake(
        "pairs-within",
        every_pair.mean(),
        "You included pairs within a cluster. Use only pairs with one point from each cluster.",
    )
    sheet.mistake(
        "midpoint",
        (single + complete) / 2,
        "You averaged only the closest and farthest pairs. Average over every pair across.",
    )

    sheet.step("List the distance for every pair that has one point from each cluster.")
    sheet.step(f"These distances are {figures(across)}.")
    sheet.step("Single linkage is the smallest", value=single)
    sheet.step("Complete linkage is the largest", value=complete)
    sheet.step("Average linkage", mean_of("{}", across), average)


TWIST = Twist(
    "the last point of the second cluster is larger by 1",
    given="second",
    change=lambda second: [*second[:-1], second[-1] + 1],
    part="average",
)
