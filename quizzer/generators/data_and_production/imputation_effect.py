from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCount,
    Sheet,
    Twist,
    Vector,
    at_least,
    counted,
    figures,
    fill,
    mean_of,
    plus,
    sum_of,
)

TWIST = Twist(
    "the column has ten more missing entries", given="missing", change=plus(10), part="variance"
)


def draw(rng: Dice) -> Givens:
    count, missing = rng.choice(((3, 2), (3, 1), (4, 1), (4, 4), (4, 6), (5, 3), (5, 5)))
    mean = rng.randint(13, 40)
    offsets = rng.integers(count - 1, -3, 3, without=[0])
    observed = [mean + offset for offset in (*offsets, -sum(offsets))]
    return {"observed": rng.shuffled(observed), "missing": missing}


def solve(sheet: Sheet, observed: Vector, missing: PositiveCount) -> None:
    at_least(2, observed=observed)
    total = len(observed) + missing
    mean = observed.mean()

    def variance_when_filled_with(fill_value: float) -> float:
        centre = (observed.sum() + missing * fill_value) / total
        squares = ((observed - centre) ** 2).sum() + missing * (fill_value - centre) ** 2
        return float(squares / total)

    squares = ((observed - mean) ** 2).sum()
    sheet.say(
        sheet.scenario.setting,
        f"The observed values are {figures(observed, 7)}, "
        f"and the value is missing in {counted(missing, 'more row')}.",
    )
    sheet.say(
        "Apply mean imputation. Use the population variance, which divides by the number of values."
    )

    sheet.number("fill_value", "Value that fills each gap", mean)
    sheet.mistake(
        "gaps-as-zeros",
        observed.sum() / total,
        "That counts the gaps as zeros. Take the mean of the observed values alone.",
    )

    sheet.number(
        "variance",
        "Variance of the whole column after imputation",
        squares / total,
        follow=variance_when_filled_with,
    )
    sheet.mistake(
        "unchanged",
        squares / len(observed),
        "That is the variance of the observed values. The filled rows add to the count, "
        "so the variance falls.",
    )
    sheet.mistake(
        "sample-variance",
        squares / (total - 1),
        "That divides by n − 1. The population variance divides by n.",
    )

    sheet.step("A filled value equals the mean, so it is counted but has no deviation.")
    sheet.step("Mean", mean_of("{}", observed), mean)
    sheet.step("Sum of squared deviations", sum_of("{}**2", observed - mean), squares)
    sheet.step("Variance", fill("{}/({} + {})", squares, len(observed), missing), squares / total)
