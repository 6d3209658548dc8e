from quizzer.generators.kit import (
    Dice,
    Givens,
    Labels,
    PositiveCounts,
    Positives,
    Sheet,
    ToldAs,
    Twist,
    fill,
    first_entry,
    same_length,
    sum_of,
    times,
)

TOLD_AS: ToldAs = {
    "uses": lambda uses, scenario: [scenario.feature if flag else scenario.other for flag in uses]
}
TWIST = Twist(
    "the first split's gain is doubled",
    given="gains",
    change=first_entry(times(2)),
    part="importance",
)


def draw(rng: Dice) -> Givens:
    total = rng.choice((50, 100, 200))
    left = total * rng.randint(2, 8) // 10
    return {
        "uses": rng.labels(3, (0, 1)),
        "rows": [total, left, total - left],
        "gains": rng.integers(3, 1, 9),
    }


def solve(sheet: Sheet, uses: Labels, rows: PositiveCounts, gains: Positives) -> None:
    """`uses` is 1 for each split on the feature that is asked about."""
    same_length(uses=uses, rows=rows, gains=gains)
    feature, its = sheet.scenario.feature, uses == 1
    features = [feature if flag else sheet.scenario.other for flag in its]
    own, total = float(rows[its] @ gains[its]), float(rows @ gains)

    sheet.say(sheet.scenario.setting, "The table lists all of its splits.")
    sheet.table(["Feature", "Rows at the node", "Gain"], *zip(features, rows, gains, strict=True))
    sheet.say(
        "A gain is the node's impurity minus the size-weighted mean of its children's.",
        f"Find the impurity importance of **{feature}**.",
        "The importances are scaled to sum to 1.",
    )

    sheet.number("importance", "Impurity importance", own / total)
    sheet.mistake(
        "rows-ignored",
        gains[its].sum() / gains.sum(),
        "You added the gains alone. Weight each gain by the number of rows at its node.",
    )
    sheet.mistake(
        "splits-counted",
        uses.mean(),
        "That is the feature's share of the splits. Weight each split by its rows times its gain.",
    )

    sheet.step("Each split credits its feature with its number of rows times its gain.")
    sheet.step("This feature", sum_of("{}*{}", rows[its], gains[its]), own)
    sheet.step("All features", sum_of("{}*{}", rows, gains), total)
    sheet.step("Importance", fill("{}/{}", own, total), own / total)
