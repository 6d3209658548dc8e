from quizzer.generators.kit import (
    Dice,
    Distribution,
    Givens,
    Number,
    Sheet,
    Twist,
    Vector,
    at_least,
    figure,
    fill,
    same_length,
    sum_of,
    times,
)


def draw(rng: Dice) -> Givens:
    return {
        "values": sorted(rng.integers(3, 0, 5, distinct=True)),
        "chances": rng.distribution(3, step=0.1),
        "a": rng.choice((-3, -2, 2, 3, 10)),
        "b": rng.randint(1, 9),
    }


def solve(sheet: Sheet, values: Vector, chances: Distribution, a: Number, b: Number) -> None:
    same_length(values=values, chances=chances)
    at_least(2, values=values)
    mean, mean_square = float(chances @ values), float(chances @ values**2)
    variance = float(chances @ (values - mean) ** 2)

    sheet.say(
        sheet.scenario.setting, f"Let Y = aX + b, with a = {figure(a, 7)} and b = {figure(b, 7)}."
    )
    sheet.table(["Value of X", *values], ["Probability", *chances])

    sheet.number("mean", "E[X]", mean)
    sheet.mistake("unweighted", values.mean(), "Weight each value by its probability.")

    sheet.number("variance", "Variance of X", variance, follow=lambda mean: mean_square - mean**2)
    sheet.mistake("mean-square", mean_square, "That is E[X²]. Subtract the square of the mean.")
    sheet.mistake(
        "mean-not-squared", mean_square - mean, "Square the mean before you subtract it from E[X²]."
    )
    sheet.mistake(
        "standard-deviation",
        variance**0.5,
        "That is the standard deviation, which is the square root of the variance.",
    )

    sheet.number(
        "scaled", "Variance of Y", a**2 * variance, follow=lambda variance: a**2 * variance
    )
    sheet.mistake(
        "factor-not-squared",
        a * variance,
        "A constant factor comes out squared: Var(aX) = a²·Var(X).",
    )
    sheet.mistake(
        "added-shift",
        a**2 * variance + b,
        "Adding b moves every value equally, so it leaves the variance unchanged.",
    )

    sheet.step("Var(X) = E[X²] − (E[X])², and Var(aX + b) = a²·Var(X).")
    sheet.step("E[X]", sum_of("{}*{}", chances, values), mean)
    sheet.step("E[X²]", sum_of("{}*{}**2", chances, values), mean_square)
    sheet.step("Var(X)", fill("{} - {}**2", mean_square, mean), variance)
    sheet.step("Var(Y)", fill("{}**2*{}", a, variance), a**2 * variance)


TWIST = Twist("a is twice as large", given="a", change=times(2), part="scaled")
