import numpy as np

from quizzer.generators.kit import (
    Counts,
    Dice,
    Givens,
    OpenProbability,
    PositiveCounts,
    Sheet,
    figure,
    fill,
    require,
    same_length,
    sum_of,
)
from quizzer.generators.kit.layers import paired_bars


def draw(rng: Dice) -> Givens:
    easy, hard = rng.decimal(0.6, 0.8), rng.decimal(0.1, 0.3)
    better, worse = [easy + 0.1, hard + rng.decimal(0.1, 0.2)], [easy, hard]
    # The better treatment usually gets the harder cases, but not always.
    mixes = sorted([rng.choice([10, 20, 30]), rng.choice([70, 80, 90])], reverse=rng.chance(0.25))
    arms = rng.shuffled(list(zip([better, worse], mixes, strict=True)))
    trials = [count for _, easy_cases in arms for count in (easy_cases, 100 - easy_cases)]
    rates = [rate for pair, _ in arms for rate in pair]
    return {
        "successes": [round(rate * count) for rate, count in zip(rates, trials, strict=True)],
        "trials": trials,
        "mix": rng.choice([0.25, 0.4, 0.6, 0.75]),
    }


def solve(sheet: Sheet, successes: Counts, trials: PositiveCounts, mix: OpenProbability) -> None:
    same_length(successes=successes, trials=trials)
    require(len(trials) == 4, "Give four entries in each list: A easy, A hard, B easy and B hard.")
    require(np.all(successes <= trials), "A row has more successes than trials. Check the counts.")
    wins, cases = successes.reshape(2, 2), trials.reshape(2, 2)
    rates, weights = wins / cases, np.array([mix, 1 - mix])
    overall, adjusted = wins.sum(axis=1) / cases.sum(axis=1), rates @ weights
    require(
        not np.isclose(*adjusted),
        "A and B tie on this mix, so neither is better. Change the mix or the counts.",
    )
    sheet.say(
        sheet.scenario.setting,
        f"Compare them on a common mix in which {figure(100 * mix, 7)}% of cases are easy.",
        "Give rates as fractions of 1.",
    )
    groups = ["A, easy", "A, hard", "B, easy", "B, hard"]
    sheet.table(["Cases", "successes", "trials"], *zip(groups, successes, trials, strict=True))

    sheet.vector("overall", "Overall success rates of A and B, as observed", overall)
    sheet.labels("AB")
    sheet.mistake(
        "rates-averaged",
        rates.mean(axis=1),
        "You averaged the two rates; divide all the successes by all the trials.",
    )

    sheet.vector("adjusted", "Success rates of A and B on the common mix", adjusted)
    sheet.labels("AB")
    sheet.mistake(
        "rates-averaged",
        rates.mean(axis=1),
        "You weighted easy and hard cases equally; use the stated mix.",
        when=mix != 0.5,
    )
    sheet.mistake(
        "weights-swapped",
        rates @ weights[::-1],
        "You gave the share of easy cases to the hard ones; swap the weights.",
        when=mix != 0.5,
    )

    better, apparent = "AB"[adjusted.argmax()], "AB"[overall.argmax()]
    sheet.avoid(np.isclose(*overall))
    sheet.choice(
        "better",
        "Which is better on the common mix?",
        better,
        ["A", "B"],
        follow=lambda adjusted: "AB"[adjusted.argmax()],
    )
    sheet.mistake(
        "overall-winner",
        apparent,
        "It leads overall only because of its mix of cases; compare the reweighted rates.",
        when=apparent != better,
    )

    sheet.step("An overall rate depends on the mix of cases, so give both the same mix.")
    for i, name in enumerate("AB"):
        sheet.step(f"{name} overall", fill("({} + {})/({} + {})", *wins[i], *cases[i]), overall[i])
    for i, name in enumerate("AB"):
        sheet.step(
            f"{name} on the common mix", sum_of("{}*{}/{}", weights, wins[i], cases[i]), adjusted[i]
        )
    sheet.step(f"{better} is better on the common mix.")
    if np.all((rates[0] - rates[1]) * (overall[0] - overall[1]) < 0):
        sheet.step("It wins in both segments but loses overall, which is Simpson's paradox.")
    series = {name: np.append(rates[i], overall[i]) for i, name in enumerate("AB")}
    sheet.picture(paired_bars, "Success rates", ["easy", "hard", "overall"], series, 1)
