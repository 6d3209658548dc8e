from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Iterations,
    Numbers,
    OpenProbability,
    PositiveCounts,
    Sheet,
    counted,
    figure,
    figures,
    fill,
    product_of,
    require,
)
from quizzer.maths import Array

Folds = Annotated[int, Numbers(whole=True, least=2, most=1000)]


def draw(rng: Dice) -> Givens:
    if rng.chance(0.6):
        return {"sizes": rng.integers(rng.randint(3, 4), 2, 6), "folds": rng.choice((3, 4, 5, 10))}
    return {"trials": rng.randint(2, 5), "share": rng.decimal(0.05, 0.4, 0.05)}


def solve(
    sheet: Sheet,
    sizes: PositiveCounts | None = None,
    folds: Folds | None = None,
    trials: Iterations | None = None,
    share: OpenProbability | None = None,
) -> None:
    sheet.say(sheet.scenario.setting)
    if sizes is not None and folds is not None and trials is None and share is None:
        _grid_search(sheet, sizes, folds)
    elif trials is not None and share is not None and sizes is None and folds is None:
        _random_search(sheet, trials, share)
    else:
        require(
            False,
            "Give either sizes and folds for a grid search, "
            "or trials and share for a random search.",
        )


def _grid_search(sheet: Sheet, sizes: Array, folds: int) -> None:
    configurations = sizes.prod()
    require(
        configurations <= 1e12, "The grid has more than 1e12 configurations. Give smaller sizes."
    )
    sheet.say(
        f"The numbers of values to try for each hyperparameter are {figures(sizes, 7)}.",
        f"A full grid search scores each configuration by cross-validation with {folds} folds.",
        "Do not count the final refit.",
    )

    sheet.integer("configurations", "Number of configurations", configurations)
    sheet.mistake(
        "added-sizes",
        sizes.sum(),
        "That adds the sizes. A grid tries every combination, so multiply them.",
    )

    sheet.integer(
        "fits",
        "Number of models fitted",
        configurations * folds,
        follow=lambda configurations: configurations * folds,
    )
    sheet.mistake(
        "one-fold-short",
        configurations * (folds - 1),
        "Each fit trains on k − 1 folds, but there are k fits: one for each fold that is held out.",
    )

    sheet.step("A grid tries every combination of values, and fits each once per fold.")
    sheet.step("Configurations", product_of("{}", sizes), configurations)
    sheet.step("Fits", fill("{}*{}", configurations, folds), configurations * folds)


def _random_search(sheet: Sheet, trials: int, share: float) -> None:
    all_miss = (1 - share) ** trials
    sheet.say(
        f"A random search runs {counted(trials, 'trial')}, "
        "drawn independently and uniformly from the search space.",
        f"The good configurations make up a fraction {figure(share, 7)} of that space.",
    )

    sheet.number("success", "Probability that at least one trial is good", 1 - all_miss)
    sheet.mistake(
        "added-chances",
        trials * share,
        "That is the expected number of good trials. "
        "Subtract the probability that every trial misses from 1.",
    )
    sheet.mistake(
        "all-miss", all_miss, "That is the probability that every trial misses. Subtract it from 1."
    )

    sheet.step("The search fails only if every one of its independent trials misses.")
    sheet.step("Every trial misses", fill("(1 - {})**{}", share, trials), all_miss)
    sheet.step("At least one is good", fill("1 - {}", all_miss), 1 - all_miss)
