import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Matrix,
    Positives,
    Sheet,
    Signs,
    figure,
    figures,
    fill,
    indexed,
    require,
    same_length,
    signed,
    sum_of,
)
from quizzer.generators.pictures.plane import signed_points, svm_margin


def draw(rng: Dice) -> Givens:
    # To make a true optimum, two points lie on one margin plane, on either side of the foot of
    # the perpendicular from the third point.
    gap = np.array(
        [rng.sign() * size for size in rng.shuffled(rng.choice([(1, 1), (1, 2), (2, 2)]))]
    )
    along = np.array([-gap[1], gap[0]]) // np.gcd(*gap)
    foot = np.array(rng.integers(2, -2, 3))
    left, right = rng.choice([(1, 1), (1, 3), (3, 1), (2, 3)])
    label, total = rng.sign(), 2 / (gap @ gap)
    rows = [
        (foot + gap, label, total),
        (foot - left * along, -label, total * right / (left + right)),
        (foot + right * along, -label, total * left / (left + right)),
    ]
    points, y, alpha = zip(*rng.shuffled(rows), strict=True)
    return {"points": points, "y": y, "alpha": np.round(alpha[:-1], 10)}


def solve(sheet: Sheet, points: Matrix, y: Signs, alpha: Positives) -> None:
    same_length(points=points, y=y)
    require(len(alpha) == len(y) - 1, "Give alpha for every point but the last, which is asked.")
    missing = -y[-1] * (alpha @ y[:-1])  # this makes Σαy = 0
    every_alpha = np.append(alpha, missing)
    w = (every_alpha * y) @ points
    biases = y - points @ w  # the b that would put each point on its margin
    b = biases[0]
    require(
        missing > 0 and np.ptp(biases) < 0.01,
        "These are not the support vectors and multipliers of a hard-margin SVM. "
        "Check alpha and y.",
    )

    sheet.say(
        sheet.scenario.setting,
        "The SVM has a hard margin and f(x) = w·x + b. These are all its support vectors.",
    )
    multipliers = [*(figure(known, 7) for known in alpha), "?"]
    sheet.table(
        ["Point", "Label y", "Multiplier α"],
        *zip((figures(point, 7) for point in points), map(signed, y), multipliers, strict=True),
    )

    sheet.number("missing", "The missing multiplier", missing)
    sheet.mistake("signed", -missing, "A multiplier is never negative; the label carries the sign.")
    sheet.mistake(
        "sum-to-one",
        1 - alpha.sum(),
        "The multipliers need not sum to 1; the constraint is Σαy = 0.",
    )

    sheet.vector(
        "w", "Weights w", w, follow=lambda missing: (np.append(alpha, missing) * y) @ points
    )
    sheet.mistake("no-labels", every_alpha @ points, "You left out the labels; w = Σαyx.")
    sheet.mistake("no-multipliers", y @ points, "You left out the multipliers; w = Σαyx.")

    sheet.number("b", "Bias b, from the first point", b, follow=lambda w: y[0] - w @ points[0])
    sheet.mistake(
        "on-boundary", b - y[0], "You set f = 0; a support vector lies on its margin, at f = y."
    )
    sheet.mistake("wrong-sign", -b, "The sign is flipped; w·x + b = y gives b = y - w·x.")

    sheet.step("At the optimum Σαy = 0, w = Σαyx, and each support vector has f = y.")
    sheet.step("The α that balances the classes", f"abs({sum_of('{}', alpha * y[:-1])})", missing)
    for i, (column, weight) in enumerate(zip(points.T, w, strict=True), 1):
        sheet.step(indexed("w", i), sum_of("{}*{}", every_alpha * y, column), weight)
    sheet.step("b, which is y - w·x", fill("{} - ({})", y[0], sum_of("{}*{}", w, points[0])), b)
    sheet.sketch(signed_points, points, y)
    sheet.picture(svm_margin, points, y, w, b)
