import numpy as np

from quizzer.generators.kit import (
    Count,
    Counts,
    Dice,
    Givens,
    Sheet,
    ToldAs,
    Vector,
    figure,
    fill,
    indexed,
    mean_of,
    require,
    same_length,
)
from quizzer.generators.unsupervised.cluster_rows import cluster_rows

TOLD_AS: ToldAs = {"index": lambda index: f"the point {indexed('x', index + 1)}"}


def draw(rng: Dice) -> Givens:
    sizes = rng.shuffled(rng.choice([[3, 2], [3, 2, 2], [3, 2, 2]]))
    labels = [label for label, size in enumerate(sizes, 1) for _ in range(size)]
    return {
        "points": sorted(rng.integers(len(labels), 0, 20, distinct=True)),
        "labels": labels,
        "index": rng.randrange(len(labels)),
    }


def solve(sheet: Sheet, points: Vector, labels: Counts, index: Count) -> None:
    same_length(points=points, labels=labels)
    require(index < len(points), f"index counts from 0, so it must be below {len(points)}.")
    gaps = np.abs(points - points[index])
    is_own = labels == labels[index]
    require(not is_own.all(), "labels must name at least two clusters.")
    to_own = gaps[is_own & (np.arange(len(points)) != index)]
    to_others = {int(label): gaps[labels == label] for label in np.unique(labels[~is_own])}

    names = [indexed("x", i + 1) for i in range(len(points))]
    sheet.say(sheet.scenario.setting)
    sheet.table(["Point", *names], ["Position", *points], ["Cluster", *labels])
    sheet.say(f"Find the silhouette of the point {names[index]}.")
    if not len(to_own):
        sheet.integer("silhouette", "Silhouette, by the usual convention for a lone point", 0)
        sheet.step("By convention, a point that is alone in its cluster has silhouette", value=0)
        return

    a, b = to_own.mean(), min(each.mean() for each in to_others.values())
    require(max(a, b) > 0, "Both mean distances are 0. Give points that differ.")
    sheet.avoid(b % 0.5)
    sheet.say("A point's distance to itself is left out.")

    sheet.number("a", "Mean distance within its cluster, a", a)
    sheet.mistake(
        "counts-itself",
        gaps[is_own].mean(),
        "You counted the point itself. Divide by the number of other points in its cluster.",
    )

    sheet.number("b", "Mean distance to the nearest other cluster, b", b)
    sheet.mistake(
        "nearest-point",
        gaps[~is_own].min(),
        "That is the distance to one point. Use the mean distance to the nearest other cluster.",
    )
    sheet.mistake(
        "pooled-clusters",
        gaps[~is_own].mean(),
        "You pooled the other clusters. Take the mean for each one, and keep the smallest.",
        when=len(to_others) > 1,
    )

    score = _silhouette(a, b)
    sheet.number("silhouette", "Silhouette", score, follow=_silhouette)
    sheet.mistake("reversed", -score, "The numerator is b − a, so a well-placed point is positive.")
    sheet.mistake("over-sum", (b - a) / (a + b), "Divide by the larger of a and b, not their sum.")

    sheet.step("The silhouette is (b − a)/max(a, b), where a and b are both mean distances.")
    sheet.step("Within its own cluster, a", mean_of("{}", to_own), a)
    for label, distances in to_others.items():
        sheet.step(f"Mean distance to cluster {label}", mean_of("{}", distances), distances.mean())
    sheet.step("The least mean distance to another cluster is b", value=b)
    sheet.step("Silhouette", fill("({} - {})/max({}, {})", b, a, a, b), score)
    marked, title = (points[index], labels[index]), f"a = {figure(a)} and b = {figure(b)}"
    sheet.picture(cluster_rows, points, labels, marked, names[index], title)


def _silhouette(a: float, b: float) -> float:
    return (b - a) / max(a, b)
