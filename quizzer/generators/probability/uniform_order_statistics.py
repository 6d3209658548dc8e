from quizzer.generators.kit import (
    Dice,
    Givens,
    Iterations,
    NonNegative,
    Positive,
    PositiveCount,
    Sheet,
    Twist,
    figure,
    fill,
    plus,
    require,
)


def draw(rng: Dice) -> Givens:
    n, length = rng.randint(2, 4), rng.choice((10, 20, 30, 40, 60, 120))
    share = rng.choice((0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9))
    return {"n": n, "length": length, "x": round(share * length, 1), "k": rng.randint(1, n)}


def solve(sheet: Sheet, n: Iterations, length: Positive, x: NonNegative, k: PositiveCount) -> None:
    require(x <= length, "x is outside the interval. Give an x from 0 to length.")
    require(k <= n, "There are only n values. Give a k of at most n.")
    sheet.keep_tiny_values()
    below = x / length
    all_below, all_above, mean = below**n, (1 - below) ** n, k * length / (n + 1)
    sheet.avoid(min(all_below, all_above) < 0.005)

    sheet.say(
        sheet.scenario.setting,
        f"There are n = {n} values, which are independent and",
        f"uniform on the continuous interval [0, {figure(length, 7)}].",
    )

    sheet.number("largest", f"P(the largest is at most {figure(x, 7)})", all_below)
    sheet.mistake(
        "smallest-instead",
        1 - all_above,
        "That is for the smallest. The largest is below a point only if all of the values are.",
    )
    sheet.mistake("one-value", below, "That is for one value. Raise it to the power n.")

    sheet.number("smallest", f"P(the smallest exceeds {figure(x, 7)})", all_above)
    sheet.mistake(
        "largest-instead",
        1 - all_below,
        "That is for the largest. The smallest is above a point only if all of the values are.",
    )

    sheet.number("mean", f"Mean of the k-th smallest value, for k = {k}", mean)
    sheet.mistake("n-gaps", k * length / n, "The n values cut the interval into n + 1 gaps, not n.")
    sheet.mistake(
        "from-the-top",
        length - mean,
        "That is the k-th largest. Count the gaps from 0.",
        when=2 * k != n + 1,
    )

    sheet.step("An event about the largest or smallest value is one about all n values.")
    sheet.step("P(all are below)", fill("({}/{})**{}", x, length, n), all_below)
    sheet.step("P(all are above)", fill("(1 - {}/{})**{}", x, length, n), all_above)
    sheet.step("The values make n + 1 gaps, and by symmetry each has the same mean length.")
    sheet.step("Mean of the k-th smallest", fill("{}*{}/({} + 1)", k, length, n), mean)


TWIST = Twist("there is one more value", given="n", change=plus(1), part="mean")
