import numpy as np

from quizzer.generators.kit import (
    CountMatrix,
    Dice,
    Givens,
    PositiveCount,
    Sheet,
    ToldAs,
    fill,
    mean_of,
    require,
)

GAP = "?"
TOLD_AS: ToldAs = {
    "ratings": lambda ratings: [str(rating or "?") for row in ratings for rating in row],
    "user": lambda user: f"user {user}'s rating",
    "item": lambda item: f"rating of item {item}",
}


def draw(rng: Dice) -> Givens:
    gaps = rng.shuffled([0, 1, 2])
    ratings = [[0 if item == gap else rng.randint(1, 5) for item in range(3)] for gap in gaps]
    user = rng.randrange(3)
    return {"ratings": ratings, "user": user + 1, "item": gaps[user] + 1}


def solve(sheet: Sheet, ratings: CountMatrix, user: PositiveCount, item: PositiveCount) -> None:
    """A rating of 0 marks a gap. Users and items are numbered from 1."""
    users, items = ratings.shape
    require(max(users, items) <= 10, "The table is too large. Give at most 10 users and 10 items.")
    require(
        user <= users and item <= items,
        f"Give a user from 1 to {users} and an item from 1 to {items}, to match the table.",
    )
    known = ratings > 0
    require(
        known.any(axis=0).all() and known.any(axis=1).all(),
        "A user or an item has only gaps, which are written as 0. Give each at least one rating.",
    )
    mean = ratings[known].mean()
    item_means = ratings.sum(axis=0) / known.sum(axis=0)
    item_mean, item_biases = item_means[item - 1], item_means - mean
    rated = known[user - 1]
    own = ratings[user - 1, rated]
    item_bias, user_bias = item_biases[item - 1], np.mean(own - item_means[rated])
    prediction = mean + item_bias + user_bias
    sheet.avoid(mean % 0.5 != 0 or not 1 <= prediction <= 5)

    sheet.say(
        sheet.scenario.setting,
        f"Predict user {user}'s rating of item {item} as the overall mean μ plus an item bias "
        "plus a user bias.",
        "Fit the item biases first, and then fit the user biases to what remains.",
        f"Use no shrinkage or clipping. A {GAP} is a missing rating.",
    )
    sheet.table(
        ["", *(f"item {number}" for number in range(1, items + 1))],
        *(
            [f"user {number}", *(rating or GAP for rating in row)]
            for number, row in enumerate(ratings, 1)
        ),
    )

    sheet.number("mean", "Overall mean μ", mean)
    sheet.mistake(
        "gaps-as-zeros",
        ratings.mean(),
        "You counted the gaps as zeros. Average only the ratings that exist.",
    )

    sheet.number(
        "item_bias", f"Bias of item {item}", item_bias, follow=lambda mean: item_mean - mean
    )
    sheet.mistake("item-mean", item_mean, "That is the item's mean rating. Subtract μ from it.")

    sheet.number("user_bias", f"Bias of user {user}", user_bias)
    sheet.mistake(
        "item-biases-kept",
        own.mean() - mean,
        "You subtracted only μ. Also subtract the bias of each item that this user rated.",
    )

    sheet.number(
        "prediction",
        "Predicted rating",
        prediction,
        follow=lambda mean, item_bias, user_bias: mean + item_bias + user_bias,
    )

    sheet.step("An item's bias is its mean of r − μ. A user's is the mean of what then remains.")
    sheet.step("μ", mean_of("{}", ratings[known]), mean)
    for column in np.union1d(np.flatnonzero(rated), [item - 1]):
        received = mean_of("{}", ratings[known[:, column], column])
        sheet.step(
            f"Bias of item {column + 1}", fill("{} - {}", received, mean), item_biases[column]
        )
    leftovers = mean_of("({} - {} - {})", own, [mean] * len(own), item_biases[rated])
    sheet.step(f"Bias of user {user}", leftovers, user_bias)
    sheet.step("Prediction", fill("{} + {} + {}", mean, item_bias, user_bias), prediction)
