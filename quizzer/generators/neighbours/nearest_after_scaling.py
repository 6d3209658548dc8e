import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    Positives,
    Sheet,
    Vector,
    at_least,
    indexed,
    same_length,
    sum_of,
)
from quizzer.generators.neighbours import points as stored
from quizzer.generators.pictures.plane import standardised_gaps
from quizzer.maths import Array
from quizzer.maths.neighbours import minkowski, nearest_first, tied_at


def draw(rng: Dice) -> Givens:
    # Two points differ from the query in one feature each. The third's standardised gaps are
    # the legs of a 3-4-5 triangle, so only one raw distance needs a real square root.
    units = np.array(rng.scenario.units)
    query = rng.scenario.centres + units * rng.integers(2, -3, 3)
    legs = rng.choice([(3, 4), (4, 3), (6, 8), (8, 6)])
    sizes = rng.shuffled([(rng.randint(4, 9), 0), (0, rng.randint(2, 9)), legs])
    gaps = [[rng.sign() * size for size in pair] for pair in sizes]
    return {
        "query": query,
        "points": query + units * gaps,
        "feature_std": units * rng.choice([5, 10]),
    }


def solve(sheet: Sheet, query: Vector, points: Matrix, feature_std: Positives) -> None:
    same_length(query=query, feature_std=feature_std)
    at_least(2, points=points)
    gaps, names = stored.gaps_to(query, points), stored.point_names(len(points))
    raw, scaled = minkowski(gaps, 2), minkowski(gaps / feature_std, 2)

    def nearest(distances: Array) -> str:
        return names[nearest_first(distances)[0]]

    before, after = nearest(raw), nearest(scaled)
    sheet.avoid(before == after or any(np.sort(d)[1] < 1.05 * d.min() for d in (raw, scaled)))
    features = sheet.scenario.features or [indexed("x", j + 1) for j in range(len(query))]
    sheet.say(sheet.scenario.setting)
    sheet.table(
        ["Feature", "Query", *names, "Training σ"],
        *([name, query[j], *points[:, j], feature_std[j]] for j, name in enumerate(features)),
    )
    sheet.say(
        "Compare Euclidean distances from the query before and after each feature is",
        "standardised with its standard deviation σ.",
        stored.EARLIER_POINT_WINS if tied_at(raw, 1) or tied_at(scaled, 1) else "",
    )

    no_root = "Those are squared distances; take their square roots."
    sheet.vector("raw", "Raw distance to each point, in table order", raw)
    sheet.large(when=np.abs(points).max() >= 1000)
    sheet.labels(names)
    sheet.mistake("no-root", raw**2, no_root)

    sheet.vector("scaled", "Standardised distance to each point", scaled)
    sheet.labels(names)
    sheet.mistake("no-root", scaled**2, no_root)
    sheet.mistake(
        "variance",
        minkowski(gaps / feature_std**2, 2),
        "You divided each gap by the variance; divide it by σ.",
    )
    sheet.mistake(
        "squared-first",
        minkowski(gaps / np.sqrt(feature_std), 2),
        "You divided the squared gaps by σ; divide each gap by σ, then square.",
    )

    sheet.choice(
        "nearest",
        "Nearest point after standardising",
        after,
        names,
        follow=lambda scaled: nearest(scaled),
    )
    sheet.mistake("raw-nearest", before, "That point is nearest in raw units, before scaling.")

    sheet.step("The means cancel in a gap, so standardising just divides each gap by σ.")
    for name, gap, distance in zip(names, gaps, raw, strict=True):
        sheet.step(f"Raw, to {name}", stored.euclidean_working(gap), distance)
    for name, gap, distance in zip(names, gaps, scaled, strict=True):
        squares = sum_of("({}/{})**2", gap, feature_std)
        sheet.step(f"Standardised, to {name}", f"sqrt({squares})", distance)
    if before == after:
        sheet.step(f"{after} is nearest both ways.")
    else:
        sheet.step(f"The nearest changes from {before} to {after}: the units had decided it.")
    sheet.picture(standardised_gaps, gaps / feature_std, names)
