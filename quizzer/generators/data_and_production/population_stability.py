import numpy as np

from quizzer.generators.kit import (
    Dice,
    Distribution,
    Givens,
    Sheet,
    added,
    fill,
    require,
    same_length,
)
from quizzer.generators.kit.layers import paired_bars


def draw(rng: Dice) -> Givens:
    return {"reference": rng.distribution(3, 0.1), "live": rng.distribution(3, 0.1)}


def solve(sheet: Sheet, reference: Distribution, live: Distribution) -> None:
    same_length(reference=reference, live=live)
    require(
        min(reference.min(), live.min()) > 0,
        "An empty bin makes the index infinite. Merge it with a neighbouring bin.",
    )
    change, log_ratio = live - reference, np.log(live / reference)
    terms = change * log_ratio
    psi = terms.sum()
    sheet.avoid(np.abs(change).max() > 0.35)
    names = [f"Bin {number}" for number in range(1, len(live) + 1)]
    sheet.say(sheet.scenario.setting, "The table gives the fraction of rows in each bin.")
    sheet.table(["", *names], ["Reference", *reference], ["Live", *live])
    sheet.say(
        "Measure the drift with the population stability index, using natural logarithms. "
        "You may type an expression with ln in it."
    )

    sheet.number("psi", "Population stability index", psi)
    one_way = (
        "That is the KL divergence in one direction. PSI adds both, "
        "so weight each log ratio by live − reference."
    )
    sheet.mistake("kl-live-first", live @ log_ratio, one_way)
    sheet.mistake(
        "kl-reference-first",
        -reference @ log_ratio,
        one_way,
        when=not np.isclose(live @ log_ratio, -reference @ log_ratio),
    )
    sheet.mistake(
        "base-ten", psi / np.log(10), "That uses base-10 logarithms. Use the natural logarithm."
    )

    sheet.step("Add (live − reference) × ln(live/reference) over the bins.")
    for name, now, before, term in zip(names, live, reference, terms, strict=True):
        sheet.step(name, fill("({} - {})*ln({}/{})", now, before, now, before), term)
    sheet.step("PSI", added(terms), psi)
    sheet.picture(paired_bars, "Fraction of rows", names, {"reference": reference, "live": live})
