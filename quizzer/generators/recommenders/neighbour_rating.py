import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    Twist,
    Vector,
    figure,
    fill,
    not_zero,
    plus,
    same_length,
    sum_of,
)

TWIST = Twist(
    "each neighbour's mean is 0.5 lower, and their ratings of this item are unchanged",
    given="means",
    change=plus(-0.5),
    part="prediction",
)


def draw(rng: Dice) -> Givens:
    sizes = rng.choice([(0.9, 0.7, 0.4), (0.8, 0.7, 0.5), (0.9, 0.8, 0.3), (0.5, 0.3, 0.2)])
    return {
        "user_mean": rng.decimal(2.5, 4, 0.5),
        "similarities": [sizes[0], sizes[1], rng.sign() * sizes[2]],
        "ratings": rng.integers(3, 1, 5),
        "means": rng.decimals(3, 2, 4, 0.5),
    }


def solve(
    sheet: Sheet, user_mean: Number, similarities: Vector, ratings: Vector, means: Vector
) -> None:
    same_length(similarities=similarities, ratings=ratings, means=means)
    not_zero(similarities=similarities)
    total, weight = similarities @ (ratings - means), np.abs(similarities).sum()
    offset = total / weight
    sheet.avoid(abs(offset) < 0.1 or not 1 <= user_mean + offset <= 5)
    sheet.say(
        sheet.scenario.setting,
        f"A user's mean rating is {figure(user_mean, 7)}.",
        "Predict their rating of an item from these neighbours, with mean-centred ratings.",
        "Weight by similarity, normalise by the sum of the absolute similarities, and do not clip.",
    )
    sheet.table(
        ["Neighbour", "Similarity", "Rating of the item", "Mean rating"],
        *zip(range(1, len(means) + 1), similarities, ratings, means, strict=True),
    )

    sheet.number("offset", "Predicted offset from the user's mean", offset)
    sheet.mistake(
        "raw-ratings",
        similarities @ ratings / weight,
        "You averaged the raw ratings. Subtract each neighbour's own mean first.",
    )
    sheet.mistake(
        "signed-total",
        total / similarities.sum(),
        "You divided by the signed sum of the similarities. Add their absolute values.",
        when=similarities.min() < 0,
    )

    sheet.number(
        "prediction",
        "Predicted rating",
        user_mean + offset,
        follow=lambda offset: user_mean + offset,
    )
    sheet.mistake("offset-only", offset, "That is the offset alone. Add the user's own mean.")

    sheet.step("Average how far each neighbour rated the item above their own mean.")
    sheet.step("Weighted sum", sum_of("{}*({} - {})", similarities, ratings, means), total)
    sheet.step("Total weight", sum_of("abs({})", similarities), weight)
    sheet.step("Offset", fill("{}/{}", total, weight), offset)
    sheet.step("Prediction", fill("{} + {}", user_mean, offset), user_mean + offset)
