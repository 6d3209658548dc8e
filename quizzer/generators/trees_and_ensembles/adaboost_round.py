import numpy as np

from quizzer.generators.kit import (
    Dice,
    Distribution,
    Givens,
    Labels,
    PositiveCount,
    Sheet,
    ToldAs,
    added,
    fill,
    require,
    same_length,
)

TOLD_AS: ToldAs = {"wrong": lambda wrong: ["wrong" if flag else "right" for flag in wrong]}


def draw(rng: Dice) -> Givens:
    count = rng.choice((4, 5))
    return {
        "weights": rng.distribution(count),
        "wrong": rng.labels(count, (0, 1)),
        "example": rng.randint(1, count),
    }


def solve(sheet: Sheet, weights: Distribution, wrong: Labels, example: PositiveCount) -> None:
    same_length(weights=weights, wrong=wrong)
    require(example <= len(weights), f"example must be from 1 to {len(weights)}.")
    missed = wrong == 1
    error = weights[missed].sum()
    require(
        0 < round(error, 12) < 0.5,
        "The mistakes must weigh more than 0 and less than 0.5 in total. Change weights or wrong.",
    )
    alpha, old, is_missed = _alpha(error), weights[example - 1], missed[example - 1]
    sign = 1 if is_missed else -1
    scaled, total = old * np.exp(sign * alpha), 2 * np.sqrt(error * (1 - error))
    sheet.avoid(is_missed and missed.sum() == 1)  # the new weight would always be 0.5

    def new_weight(error: float) -> float:
        return float(old / (2 * (error if is_missed else 1 - error)))

    sheet.say(sheet.scenario.setting, "The table shows how this round's stump did.")
    sheet.table(
        ["Example", *range(1, len(weights) + 1)],
        ["Weight", *weights],
        ["Stump", *("wrong" if flag else "right" for flag in missed)],
    )
    sheet.say(
        "The labels y and the stump's outputs h are ±1.",
        "Its coefficient α minimises the weighted sum of exp(−αyh).",
        "Each weight is multiplied by exp(−αyh), and then they are rescaled to sum to 1.",
    )

    sheet.number("error", "Weighted error ε", error)
    sheet.mistake(
        "unweighted",
        missed.mean(),
        "That is the fraction of the examples that are wrong. Add their weights instead.",
    )

    sheet.number("alpha", "The stump's coefficient α", alpha, follow=_alpha)
    sheet.mistake("no-half", 2 * alpha, "With this loss and update, α is half of ln((1 − ε)/ε).")
    sheet.mistake(
        "inverted",
        -alpha,
        "The ratio is (1 − ε)/ε, so a stump that beats chance gets a positive α.",
    )

    sheet.number("weight", f"New weight of example {example}", new_weight(error), follow=new_weight)
    sheet.mistake(
        "not-rescaled",
        scaled,
        "That is before rescaling. Divide by the sum of all the new weights.",
    )

    sheet.step("Add the weights of the mistakes to get ε. Then α = ½·ln((1 − ε)/ε).")
    sheet.step("ε", added(weights[missed]), error)
    sheet.step("α", fill("ln((1 - {})/{})/2", error, error), alpha)
    sheet.step("After rescaling, the wrong and the right examples each weigh ½ in total.")
    group = fill("{}" if is_missed else "(1 - {})", error)
    sheet.step("New weight", fill("{}/(2*{})", old, group), scaled / total)


def _alpha(error: float) -> float:
    return float(np.log((1 - error) / error) / 2)
