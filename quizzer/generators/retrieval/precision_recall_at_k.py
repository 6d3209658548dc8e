from quizzer.generators.kit import (
    Dice,
    Givens,
    Labels,
    PositiveCount,
    Sheet,
    Twist,
    added,
    fill,
    require,
    times,
)

TWIST = Twist(
    "the collection holds twice as many relevant items, and the list is unchanged",
    given="relevant",
    change=times(2),
    part="recall",
)


def draw(rng: Dice) -> Givens:
    hits = rng.labels(8, (0, 1), least=3)
    relevant = rng.choice([count for count in (5, 6, 8, 10, 12, 20) if count > sum(hits)])
    return {"hits": hits, "relevant": relevant, "k": rng.randint(3, 6)}


def solve(sheet: Sheet, hits: Labels, relevant: PositiveCount, k: PositiveCount) -> None:
    require(k <= len(hits), f"k is past the end of the list. Give a k of at most {len(hits)}.")
    found, listed = hits[:k].sum(), hits.sum()
    require(relevant >= listed, f"The list has {listed} hits, so relevant must be at least that.")
    sheet.say(sheet.scenario.setting, "In its results, 1 marks a relevant item.")
    sheet.table(["Rank", *range(1, len(hits) + 1)], ["Relevance", *hits])
    sheet.say(
        f"The number of relevant items in the whole collection, listed or not, is {relevant}.",
        f"Evaluate the list at k = {k}.",
    )

    sheet.number("precision", "Precision at k", found / k)
    sheet.mistake(
        "recall-instead", found / relevant, "That is the recall. Precision divides the hits by k."
    )
    sheet.mistake(
        "whole-list", listed / len(hits), "That is the whole list's precision. Use only the top k."
    )

    sheet.number("recall", "Recall at k", found / relevant)
    sheet.mistake(
        "precision-instead",
        found / k,
        "That is the precision. Recall divides the hits by the number of relevant items.",
    )
    sheet.mistake(
        "listed-only",
        found / listed,
        "That divides by the hits in the list. Relevant items that were never retrieved count too.",
    )

    sheet.step(
        "Count the hits in the top k. Precision divides by k, and recall by all the relevant items."
    )
    sheet.step("Hits in the top k", added(hits[:k]), found)
    sheet.step("Precision", fill("{}/{}", found, k), found / k)
    sheet.step("Recall", fill("{}/{}", found, relevant), found / relevant)
