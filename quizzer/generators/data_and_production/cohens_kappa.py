import numpy as np

from quizzer.generators.kit import (
    CountMatrix,
    Dice,
    Givens,
    Sheet,
    Twist,
    fill,
    require,
    sum_of,
)


def _more_agreed_negatives(table: list[list[int]]) -> list[list[int]]:
    return [table[0], [table[1][0], table[1][1] + 100]]


TWIST = Twist(
    "both annotators say no to 100 more items",
    given="table",
    change=_more_agreed_negatives,
    part="kappa",
)


def draw(rng: Dice) -> Givens:
    # The annotators' totals are whole tenths, which keeps chance agreement easy to work out.
    total = rng.choice((50, 100))
    first, second = (
        tenths * total // 10
        for tenths in rng.choice(
            (
                (2, 2),
                (2, 3),
                (3, 2),
                (3, 3),
                (3, 4),
                (4, 3),
                (4, 4),
                (2, 4),
                (6, 7),
                (7, 6),
                (7, 7),
                (8, 7),
                (7, 8),
                (8, 8),
            )
        )
    )
    both = rng.randint(first * second // total + 1, min(first, second) - 1)
    return {"table": [[both, first - both], [second - both, total - first - second + both]]}


def solve(sheet: Sheet, table: CountMatrix) -> None:
    require(table.shape == (2, 2), "The table must have two rows of two counts.")
    total = table.sum()
    require(
        table.diagonal().max() < total,
        "Kappa is undefined unless both labels are used. Give a table in which they are.",
    )
    first, second = table.sum(axis=1) / total, table.sum(axis=0) / total
    observed, chance = np.trace(table) / total, first @ second

    def kappa(observed: float, chance: float) -> float:
        return (observed - chance) / (1 - chance)

    sheet.say(sheet.scenario.setting, "The table counts their answers.")
    sheet.table(
        ["", "B says yes", "B says no"], ["A says yes", *table[0]], ["A says no", *table[1]]
    )
    sheet.say("Find the unweighted Cohen's kappa. Give each agreement as a fraction of the items.")

    sheet.number("observed", "Observed agreement", observed)
    sheet.mistake(
        "yes-only",
        table[0, 0] / total,
        "That counts only the items where both say yes. They also agree when both say no.",
    )

    sheet.number("chance", "Agreement expected by chance", chance)
    sheet.mistake(
        "coin-toss",
        0.5,
        "Chance agreement need not be ½. For each label, "
        "multiply the two annotators' rates of using it, then add.",
    )

    sheet.number("kappa", "Cohen's kappa", kappa(observed, chance), follow=kappa)
    sheet.mistake(
        "raw-agreement",
        observed,
        "That is the observed agreement. Kappa is (observed − chance)/(1 − chance).",
    )
    sheet.mistake(
        "not-rescaled",
        observed - chance,
        "That is the gain over chance. Divide it by the largest possible gain, 1 − chance.",
    )

    sheet.step("Kappa is the agreement beyond chance, as a fraction of the most possible.")
    sheet.step("Observed", fill("({} + {})/{}", table[0, 0], table[1, 1], total), observed)
    sheet.step("A's rate of yes", fill("({} + {})/{}", *table[0], total), first[0])
    sheet.step("B's rate of yes", fill("({} + {})/{}", *table[:, 0], total), second[0])
    sheet.step("Chance", sum_of("{}*{}", first, second), chance)
    sheet.step(
        "Kappa", fill("({} - {})/(1 - {})", observed, chance, chance), kappa(observed, chance)
    )
