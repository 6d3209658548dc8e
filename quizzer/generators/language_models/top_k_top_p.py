import numpy as np

from quizzer.generators.kit import (
    Dice,
    Distribution,
    Givens,
    OpenProbability,
    PositiveCount,
    Sheet,
    added,
    at_least,
    figure,
    figures,
    fill,
    require,
)
from quizzer.generators.kit.layers import paired_bars

_TOKENS = list("ABCDE")


def draw(rng: Dice) -> Givens:
    givens = {"probabilities": rng.distribution(5, step=0.02)}
    if rng.chance(0.3):
        return {**givens, "k": rng.randint(2, 4)}
    return {**givens, "p": rng.decimal(0.5, 0.9, step=0.05)}


def solve(
    sheet: Sheet,
    probabilities: Distribution,
    k: PositiveCount | None = None,
    p: OpenProbability | None = None,
) -> None:
    size, most = len(probabilities), len(_TOKENS)
    at_least(2, probabilities=probabilities)
    require(size <= most, f"Give at most {most} probabilities.")
    require(len(set(probabilities)) == size, "Tied tokens have no order. Give no ties.")
    require((k is None) != (p is None), "Give exactly one of k and p.")
    tokens = _TOKENS[:size]
    order = np.argsort(-probabilities)
    totals = np.round(np.cumsum(probabilities[order]), 12)

    sheet.say(sheet.scenario.setting)
    sheet.table(["Token", *tokens], ["Probability", *probabilities])
    if p is not None:
        count = min(int(np.searchsorted(totals, p)) + 1, size)
        sheet.avoid(p in totals or count in (1, size))
        sheet.say(
            f"It uses top-p sampling with p = {figure(p, 7)}, which keeps the fewest of the "
            "likeliest tokens that have a total probability of at least p."
        )
    elif k is not None:
        require(k <= size, "k must be at most the number of tokens.")
        count = k
        sheet.say(f"It uses top-k sampling with k = {k}.")

    kept, total = order[:count], totals[count - 1]
    names = [tokens[index] for index in kept]
    sheet.several("kept", "Which tokens can be sampled?", names, tokens)
    sheet.mistake(
        "drops-crossing-token",
        names[:-1],
        "Those tokens total less than p. Keep the token that takes the total past p too.",
        when=p is not None and count > 1,
    )
    sheet.mistake(
        "not-sorted",
        tokens[:count],
        "Those are the first tokens listed. Sort by probability, and keep the likeliest.",
        when=k is not None,
    )

    best = probabilities[order[0]]
    sheet.number("chance", f"Probability of sampling token {names[0]}", best / total)
    sheet.mistake(
        "not-renormalised", best, "That is its old probability. Divide by the total that is kept."
    )
    sheet.mistake(
        "shared-equally",
        best + (1 - total) / count,
        "The removed probability is shared in proportion, not equally. Divide by the kept total.",
    )

    sheet.step("Sort the tokens, keep the likeliest, and rescale them to sum to 1.")
    if p is not None:
        sheet.step(f"From the likeliest token down, the running totals are {figures(totals, 7)}.")
    sheet.step(f"The tokens kept are: {', '.join(names)}.")
    sheet.step("Total kept", added(probabilities[kept]), total)
    sheet.step("Probability", fill("{}/{}", best, total), best / total)
    after = np.where(np.isin(np.arange(size), kept), probabilities / total, 0)
    sheet.picture(paired_bars, "Probability", tokens, {"before": probabilities, "after": after})
