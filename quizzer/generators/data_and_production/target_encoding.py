from quizzer.generators.kit import (
    Dice,
    Givens,
    NonNegative,
    Number,
    PositiveCount,
    Sheet,
    ToldAs,
    Twist,
    counted,
    figure,
    fill,
    times,
)

TWIST = Twist(
    "the category has four times as many rows, with both means unchanged",
    given="n",
    change=times(4),
    part="encoding",
)
TOLD_AS: ToldAs = {"n": lambda n: f"category has {n:,}"}


def draw(rng: Dice) -> Givens:
    total = rng.choice((10, 20, 25, 50))
    m = rng.choice([strength for strength in (2, 5, 10, 15, 20) if strength < total])
    category_mean, overall_mean = rng.decimals(2, 10, 90, 5, distinct=True)
    return {"n": total - m, "category_mean": category_mean, "overall_mean": overall_mean, "m": m}


def solve(
    sheet: Sheet, n: PositiveCount, category_mean: Number, overall_mean: Number, m: NonNegative
) -> None:
    def blend(weight: float) -> float:
        return weight * category_mean + (1 - weight) * overall_mean

    weight = n / (n + m)
    sheet.say(
        sheet.scenario.setting,
        f"In the training set, one category has {counted(n, 'row')} with a mean target of "
        f"{figure(category_mean, 7)}.",
        f"The mean target over the whole training set is {figure(overall_mean, 7)}.",
    )
    sheet.say(
        f"Target encoding smooths towards the overall mean with strength m = {figure(m, 7)}, "
        "which acts as that many extra rows.",
        "Encode a new row of this category.",
    )

    sheet.number("weight", "Weight on the category's own mean, from 0 to 1", weight)
    sheet.mistake(
        "other-weight",
        1 - weight,
        "That is the weight on the overall mean. The category's own mean gets n/(n + m).",
    )

    sheet.number("encoding", "Encoded value", blend(weight), follow=blend)
    sheet.mistake(
        "no-smoothing",
        category_mean,
        "That is the category's raw mean. Smoothing pulls it towards the overall mean.",
    )
    sheet.mistake(
        "swapped-weights",
        blend(1 - weight),
        "The weights are swapped. The category's mean counts n times, "
        "and the overall mean m times.",
    )

    sheet.step("Average the category's n real rows with m extra rows at the overall mean.")
    sheet.step("Weight", fill("{}/({} + {})", n, n, m), weight)
    sheet.step(
        "Encoding",
        fill("({}*{} + {}*{})/({} + {})", n, category_mean, m, overall_mean, n, m),
        blend(weight),
    )
