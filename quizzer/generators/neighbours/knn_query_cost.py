from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    PositiveCount,
    Sheet,
    counted,
    figure,
    fill,
    require,
)


def draw(rng: Dice) -> Givens:
    return {
        "n": rng.choice([2, 3, 4, 5, 8]) * 10 ** rng.randint(4, 6),
        "d": rng.choice([20, 40, 50, 64, 100, 128, 300]),
        "k": rng.choice([3, 5, 7, 9]),
        "queries": rng.choice([200, 500, 1000, 2500, 6000]),
        "billions_a_second": rng.choice([2, 4, 5, 10]),
    }


def solve(
    sheet: Sheet,
    n: PositiveCount,
    d: PositiveCount,
    k: PositiveCount = 1,
    queries: PositiveCount = 1,
    billions_a_second: Positive = 1,
) -> None:
    require(k <= n, "k is more than n. There cannot be more neighbours than points.")
    sheet.keep_tiny_values()
    operations, rate = float(n * d), billions_a_second * 1e9
    seconds = operations * queries / rate

    sheet.say(
        sheet.scenario.setting,
        f"It stores {counted(n, 'point')} of {counted(d, 'feature')} each, and searches by brute",
        f"force with K = {k}.",
    )
    sheet.say(
        "Count one operation for each coordinate compared, and ignore the cost of picking the",
        f"nearest. The machine does {figure(billions_a_second, 7)} × 10⁹ operations a second.",
    )

    times_k = "You multiplied by K; one pass over the points finds all K neighbours."
    sheet.integer("operations", "Operations for one query", operations)
    sheet.mistake("times-k", operations * k, times_k)
    sheet.mistake("no-features", n, "That counts the distances; each takes d operations.")
    sheet.mistake(
        "only-k", k * d, "You measured only K points; finding them means measuring to all n."
    )

    sheet.number(
        "seconds",
        f"Seconds for {counted(queries, 'query', 'queries')}",
        seconds,
        follow=lambda operations: operations * queries / rate,
    )
    sheet.mistake("times-k", seconds * k, times_k)
    sheet.mistake("one-query", operations / rate, "That is one query; each needs its own pass.")

    sheet.step("A query is compared with every coordinate of every point, whatever K is.")
    sheet.step("Operations", fill("{}*{}", n, d), operations)
    sheet.step("Seconds", fill("{}*{}/({}*10**9)", operations, queries, billions_a_second), seconds)
    sheet.step("KNN's training only stores the data; the cost comes with each prediction.")
