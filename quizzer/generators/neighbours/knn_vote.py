import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Labels,
    Matrix,
    PositiveCount,
    Sheet,
    Twist,
    Vector,
    counted,
    figures,
    require,
)
from quizzer.generators.neighbours import points as stored
from quizzer.generators.pictures.plane import neighbours, stored_points
from quizzer.maths.neighbours import minkowski, tied_at, vote


def draw(rng: Dice) -> Givens:
    # Every distance is whole: along an axis, or the long side of a 3-4-5 triangle.
    sizes = [(0, size) for size in rng.integers(3, 1, 6, distinct=True)] + [(3, 4), (3, 4)]
    gaps = [[rng.sign() * size for size in rng.shuffled(pair)] for pair in rng.shuffled(sizes)]
    query = rng.integers(2, 6, 8)
    return {
        "points": np.add(query, gaps),
        "labels": rng.labels(len(gaps), (0, 1), least=2),
        "query": query,
        "k": 3,
    }


def solve(sheet: Sheet, points: Matrix, labels: Labels, query: Vector, k: PositiveCount) -> None:
    names = stored.show_labelled_points(sheet, points, labels)
    require(k <= len(points), f"k must be at most the number of points, {len(points)}.")
    gaps = stored.gaps_to(query, points)
    distances = minkowski(gaps, 2)
    result, tied = vote(distances, labels, k), tied_at(distances, k)
    sheet.avoid(tied or result.ones in (0, k) or len(np.unique(points, axis=0)) < len(points))

    sheet.say(
        f"Classify the query {figures(query, 7)} by an unweighted vote with K = {k},",
        "using Euclidean distance on the features as they are.",
        stored.EARLIER_POINT_WINS if tied else "",
        stored.CLASS_0_WINS if k % 2 == 0 else "",
    )

    sheet.vector("distances", "Distance to each point, in table order", distances)
    sheet.labels(names)
    sheet.mistake("no-root", distances**2, "Those are squared distances; take their square roots.")
    sheet.mistake(
        "manhattan",
        minkowski(gaps, 1),
        "Those are Manhattan distances; square the gaps, add them and take the root.",
    )
    sheet.mistake(
        "largest-gap",
        np.abs(gaps).max(axis=1),
        "You kept only each point's largest gap; every gap counts.",
    )
    sheet.mistake(
        "sorted",
        np.sort(distances),
        "Those are the distances, nearest first; give them in table order.",
    )

    sheet.integer(
        "prediction",
        "Predicted class, 0 or 1",
        result.prediction,
        follow=lambda distances: vote(distances, labels, k).prediction,
    )

    sheet.step("Measure from the query to every point; the K nearest get one vote each.")
    for name, gap, distance in zip(names, gaps, distances, strict=True):
        sheet.step(f"To {name}", stored.euclidean_working(gap), distance)
    voters = ", ".join(names[i] for i in result.voters)
    votes = ", ".join(str(labels[i]) for i in result.voters)
    sheet.step(f"Nearest first: {voters}. Votes: {votes}.")
    if 2 * result.ones == k:
        sheet.step(stored.CLASS_0_WINS)
    sheet.step(
        f"Class 1 has {result.ones} of {counted(k, 'vote')}. Prediction", value=result.prediction
    )
    sheet.sketch(stored_points, points, labels, query, names)
    sheet.picture(neighbours, points, labels, query, names, [k], order=2)


TWIST = Twist(
    "K is changed by 2", given="k", change=lambda k: k - 2 if k > 1 else 3, part="prediction"
)
