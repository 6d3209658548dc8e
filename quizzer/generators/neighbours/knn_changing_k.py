import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Labels,
    Matrix,
    PositiveCounts,
    Sheet,
    Vector,
    added,
    figure,
    figures,
    fill,
    require,
)
from quizzer.generators.neighbours import points as stored
from quizzer.generators.pictures.plane import neighbours, stored_points
from quizzer.maths import Array
from quizzer.maths.neighbours import minkowski, tied_at, vote


def draw(rng: Dice) -> Givens:
    return stored.draw_labelled_points(rng, 6) | {"k": [1, 3, 5]}


def solve(sheet: Sheet, points: Matrix, labels: Labels, query: Vector, k: PositiveCounts) -> None:
    names = stored.show_labelled_points(sheet, points, labels)
    require(k.max() <= len(points), f"Each k must be at most the number of points, {len(points)}.")
    require(len(set(k)) == len(k), "k repeats a value. List each one once.")
    sizes = [int(size) for size in k]
    gaps = stored.gaps_to(query, points)
    distances = minkowski(gaps, 1)
    tied = any(tied_at(distances, size) for size in sizes)

    def shares_by(distances: Array) -> Array:
        return np.array([vote(distances, labels, size).share for size in sizes])

    def predicting_1(shares: Array) -> list[str]:
        return [str(size) for size, share in zip(sizes, shares, strict=True) if share > 0.5]

    shares = shares_by(distances)
    sheet.avoid(tied or len(predicting_1(shares)) in (0, len(sizes)))
    listed = ", ".join(map(str, sizes))
    sheet.say(
        f"The query is {figures(query, 7)}. Use Manhattan distance and an unweighted vote,",
        f"and see what changes over K = {listed}.",
        stored.EARLIER_POINT_WINS if tied else "",
        stored.CLASS_0_WINS if (k % 2 == 0).any() else "",
    )

    sheet.vector("distances", "Distance to each point, in table order", distances)
    sheet.labels(names)
    sheet.mistake(
        "euclidean", minkowski(gaps, 2), "Those are Euclidean; add the gaps' sizes, unsquared."
    )
    sheet.mistake(
        "signs-kept", np.abs(gaps.sum(axis=1)), "You let opposite gaps cancel; add their sizes."
    )

    sheet.vector("shares", "Class 1's share of the vote at each K", shares, follow=shares_by)
    sheet.labels(map(figure, k))
    sheet.mistake("other-class", 1 - shares, "Those are class 0's shares; count class 1's votes.")
    sheet.mistake("counts", shares * k, "Those are counts of votes; divide each by its K.")
    sheet.mistake(
        "over-all-points",
        shares * k / len(points),
        "You divided by the number of points; only K of them vote.",
    )

    sheet.several(
        "class_1",
        "Every K that predicts class 1",
        predicting_1(shares),
        [str(size) for size in sizes],
        follow=predicting_1,
    )

    sheet.step("Add the sizes of each point's gaps, then let the K nearest points vote.")
    for name, gap, distance in zip(names, gaps, distances, strict=True):
        sheet.step(f"To {name}", added(np.abs(gap)), distance)
    for size in sizes:
        result = vote(distances, labels, size)
        voters = ", ".join(names[i] for i in result.voters)
        text = f"K = {size} ({voters}) predicts class {result.prediction}. Class 1's share"
        sheet.step(text, fill("{}/{}", result.ones, size), result.share)
    sheet.sketch(stored_points, points, labels, query, names)
    sheet.picture(neighbours, points, labels, query, names, sizes, order=1)
