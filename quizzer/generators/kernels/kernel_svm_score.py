import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    Number,
    Positive,
    Positives,
    Sheet,
    Signs,
    Vector,
    figure,
    figures,
    fill,
    indexed,
    require,
    same_length,
    signed,
    sum_of,
)


def draw(rng: Dice) -> Givens:
    first, second = rng.integers(2, 1, 2)
    lone = rng.sign()  # this class has one multiplier, which balances the other two: Σαy = 0
    y, alpha = zip(
        *rng.shuffled([(lone, first + second), (-lone, first), (-lone, second)]), strict=True
    )
    # Two points are equally far from the query, so only two exponentials are needed.
    query = rng.integers(2, 0, 2)
    diagonal = rng.sample([(1, 1), (1, -1), (-1, 1), (-1, -1)], 2)
    straight = rng.choice([(2, 0), (-2, 0), (0, 2), (0, -2)])
    return {
        "points": np.add(query, rng.shuffled([*diagonal, straight])),
        "y": y,
        "alpha": alpha,
        "b": rng.decimal(0.1, 0.6) * rng.sign(),
        "gamma": rng.choice([0.25, 0.5]),
        "query": query,
    }


def solve(
    sheet: Sheet,
    points: Matrix,
    y: Signs,
    alpha: Positives,
    b: Number,
    gamma: Positive,
    query: Vector,
) -> None:
    same_length(points=points, y=y, alpha=alpha)
    require(
        points.shape[1] == len(query),
        "query and the points differ in length. Give each the same features.",
    )
    squared_distances = np.sum((points - query) ** 2, axis=1)
    kernels = np.exp(-gamma * squared_distances)
    score = (alpha * y) @ kernels + b
    sheet.avoid(abs(score) < 0.3)

    sheet.say(
        sheet.scenario.setting,
        f"Its kernel is exp(-γ‖x - z‖²) with γ = {figure(gamma, 7)}, "
        f"and its bias is b = {figure(b, 7)}.",
    )
    sheet.table(
        ["Support vector", "Label y", "Multiplier α"],
        *zip((figures(point, 7) for point in points), map(signed, y), alpha, strict=True),
    )
    sheet.say(f"Score the new point {figures(query, 7)}.")

    sheet.vector("kernels", "Its kernel value with each support vector, in order", kernels)
    sheet.mistake(
        "not-squared",
        np.exp(-gamma * np.sqrt(squared_distances)),
        "You used the distances; the kernel takes their squares.",
    )
    sheet.mistake(
        "lost-minus", 1 / kernels, "You lost the minus sign; this kernel is never above 1."
    )

    sheet.number(
        "score",
        "Its score f, before taking the sign",
        score,
        follow=lambda kernels: (alpha * y) @ kernels + b,
    )
    sheet.mistake("no-labels", alpha @ kernels + b, "You left out the labels; each term is α·y·K.")
    sheet.mistake(
        "no-multipliers", y @ kernels + b, "You left out the multipliers; each term is α·y·K."
    )
    sheet.mistake("no-bias", score - b, "You left out the bias; f = Σ α·y·K + b.")

    sheet.step("Each support vector votes for its label, by similarity: f = Σ α·y·K + b.")
    for i, point in enumerate(points):
        sheet.step(
            indexed("K", i + 1),
            fill("exp(-{}*({}))", gamma, sum_of("{}**2", point - query)),
            kernels[i],
        )
    sheet.step("f", fill("{} + {}", sum_of("{}*{}", alpha * y, kernels), b), score)
    if abs(score) > 1e-12:
        sheet.step(f"The sign of f predicts class {signed(np.sign(score))}.")
