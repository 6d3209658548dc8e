from typing import Annotated

import numpy as np

from quizzer.generators.kit import (
    Bound,
    Dice,
    Givens,
    Number,
    Numbers,
    OneOf,
    Positive,
    Sheet,
    ToldAs,
    Twist,
    figure,
    fill,
    times,
)

# The 97.5th percentile of Student's t with n − 1 degrees of freedom, by n.
CRITICAL_VALUES = {4: 3.18, 9: 2.31, 16: 2.13, 25: 2.06}

TOLD_AS: ToldAs = {
    "kind": lambda kind: "the population mean" if kind == "confidence" else "one new value"
}


def draw(rng: Dice) -> Givens:
    n = rng.choice(list(CRITICAL_VALUES))
    return {
        "mean": rng.randrange(50, 95, 5),
        "s": int(np.sqrt(n)) * rng.randint(1, 3),
        "n": n,
        "t": CRITICAL_VALUES[n],
        "kind": rng.choice(["confidence", "confidence", "prediction"]),
    }


def solve(
    sheet: Sheet,
    mean: Number,
    s: Positive,
    n: Annotated[int, Numbers(whole=True, least=2)],
    t: Positive,
    kind: Annotated[str, OneOf("confidence", "prediction")] = "confidence",
) -> None:
    for_mean, for_new_value = t * s / np.sqrt(n), t * s * np.sqrt(1 + 1 / n)
    about_mean = kind == "confidence"
    margin = for_mean if about_mean else for_new_value
    target = "the population mean" if about_mean else "one new value"
    sheet.say(
        sheet.scenario.setting,
        f"A sample of n = {n} independent normal values has the mean {figure(mean, 7)}",
        f"and the sample standard deviation s = {figure(s, 7)}.",
    )
    sheet.say(
        f"Find a two-sided {kind} interval for **{target}**.",
        f"Use the critical value t = {figure(t, 7)}, for n − 1 degrees of freedom.",
    )

    sheet.number("margin", "Half-width of the interval", margin)
    sheet.bound(Bound.EITHER_SIDE)
    if about_mean:
        sheet.mistake("no-root", t * s / n, "You divided s by n; the standard error is s/√n.")
        sheet.mistake(
            "spread-of-values",
            t * s,
            "You used the spread of single values; the mean varies only by s/√n.",
        )
        sheet.step("The half-width is t standard errors, and the standard error is s/√n.")
        sheet.step("Half-width", fill("{}*{}/sqrt({})", t, s, n), margin)
    else:
        sheet.mistake(
            "interval-for-mean",
            for_mean,
            "That is the half-width for the mean; a new value also has its own variance, s².",
        )
        sheet.mistake(
            "mean-taken-as-known",
            t * s,
            "You left out the uncertainty of the sample mean; multiply by √(1 + 1/n).",
        )
        sheet.step("The new value's variance, s², adds to the sample mean's, s²/n.")
        sheet.step("Half-width", fill("{}*{}*sqrt(1 + 1/{})", t, s, n), margin)

    sheet.vector(
        "interval",
        "Lower and upper ends of the interval",
        [mean - margin, mean + margin],
        follow=lambda margin: [mean - margin, mean + margin],
    )
    sheet.labels(["lower", "upper"])
    sheet.step("Lower end", fill("{} - {}", mean, margin), mean - margin)
    sheet.step("Upper end", fill("{} + {}", mean, margin), mean + margin)


TWIST = Twist("the standard deviation is twice as large", given="s", change=times(2), part="margin")
