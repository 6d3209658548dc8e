from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCount,
    Positives,
    Sheet,
    Vector,
    fill,
    mean_of,
    require,
    same_length,
    sum_of,
)
from quizzer.generators.neighbours.points import EARLIER_POINT_WINS, point_names
from quizzer.maths import Array
from quizzer.maths.neighbours import nearest_first, tied_at


def draw(rng: Dice) -> Givens:
    return {
        "distances": rng.sample([0.2, 0.25, 0.4, 0.5, 1, 2, 2.5, 4, 5, 8], 5),
        "targets": rng.decimals(5, *rng.scenario.targets, distinct=True),
        "k": 3,
    }


def solve(sheet: Sheet, distances: Positives, targets: Vector, k: PositiveCount) -> None:
    same_length(distances=distances, targets=targets)
    require(k <= len(targets), f"k must be at most the number of points, {len(targets)}.")
    names, nearest = point_names(len(targets)), nearest_first(distances)[:k]
    d, y = distances[nearest], targets[nearest]
    weights = 1 / d
    weighted = _weighted_mean(y, weights)

    sheet.say(sheet.scenario.setting)
    sheet.table(["Point", *names], ["Distance d", *distances], [sheet.scenario.target, *targets])
    sheet.say(
        f"Predict the query's value with K = {k}, first unweighted and then with weights 1/d.",
        EARLIER_POINT_WINS if tied_at(distances, k) else "",
    )

    everyone = "You used every point; keep only the K nearest."
    sheet.number("unweighted", "Unweighted prediction", y.mean())
    sheet.mistake("all-points", targets.mean(), everyone)
    sheet.mistake("summed", y.sum(), "That is the neighbours' sum; divide by K.")

    sheet.number("weighted", "Prediction with weights 1/d", weighted)
    sheet.mistake("not-weighted", y.mean(), "That is the plain mean; weight each value by 1/d.")
    sheet.mistake(
        "by-distance",
        _weighted_mean(y, d),
        "You weighted by d, which favours far points; weight by 1/d.",
    )
    sheet.mistake(
        "divided-by-k", weights @ y / k, "You divided by K; divide by the sum of the weights."
    )
    sheet.mistake("inverse-square", _weighted_mean(y, weights**2), "You weighted by 1/d²; use 1/d.")
    sheet.mistake("all-points", _weighted_mean(targets, 1 / distances), everyone)

    sheet.step("Average the K nearest values. With weights, divide by their sum, not by K.")
    sheet.step(f"Nearest first: {', '.join(names[i] for i in nearest)}.")
    sheet.step("Unweighted", mean_of("{}", y), y.mean())
    sheet.step("Sum of weights", sum_of("1/{}", d), weights.sum())
    sheet.step("Weighted", fill("({})/{}", sum_of("{}/{}", y, d), weights.sum()), weighted)
    sheet.step("Both lie within the neighbours' values: KNN cannot extrapolate.")


def _weighted_mean(values: Array, weights: Array) -> float:
    return float(weights @ values / weights.sum())
