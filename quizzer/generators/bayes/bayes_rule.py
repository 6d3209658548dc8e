import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Probability,
    Sheet,
    Twist,
    added,
    fill,
    require,
    times,
)
from quizzer.maths.bayes import two_class_scores


def draw(rng: Dice) -> Givens:
    return {
        "prior": rng.decimal(*rng.scenario.priors),
        "if_true": rng.decimal(0.6, 0.95, 0.05),
        "if_false": rng.decimal(0.02, 0.2, 0.02),
    }


def solve(sheet: Sheet, prior: Probability, if_true: Probability, if_false: Probability) -> None:
    sheet.keep_tiny_values()
    cause, sign = sheet.scenario.cause, sheet.scenario.sign
    joint, other = two_class_scores(prior, np.array([if_true, if_false]))
    evidence = joint + other
    require(evidence, "The evidence can never occur. Make if_true or if_false possible.")

    sheet.say(sheet.scenario.setting)
    sheet.table(
        ["Probability", "Value"],
        [f"P({cause})", prior],
        [f"P({sign} given {cause})", if_true],
        [f"P({sign} given not {cause})", if_false],
    )

    sheet.number("evidence", f"P({sign})", evidence)
    sheet.mistake("one-route", joint, f"That is P({sign} and {cause}); add the other case too.")
    sheet.mistake(
        "not-weighted", if_true + if_false, "Weight each likelihood by its prior before adding."
    )
    sheet.mistake(
        "no-complement", joint + if_false, f"Weight the second likelihood by 1 - P({cause})."
    )

    sheet.number(
        "posterior",
        f"P({cause} given {sign})",
        joint / evidence,
        follow=lambda evidence: joint / evidence,
    )
    sheet.mistake(
        "reversed", if_true, f"That is P({sign} given {cause}); Bayes' rule turns it round."
    )
    sheet.mistake("not-normalised", joint, f"That is prior × likelihood; divide it by P({sign}).")
    sheet.mistake(
        "no-priors",
        if_true / (if_true + if_false),
        "You treated both cases as equally common; weight each by its prior.",
    )
    sheet.mistake("other-class", other / evidence, f"That is P(not {cause} given {sign}).")

    sheet.step("Posterior = prior × likelihood / evidence; the evidence adds both cases.")
    sheet.step(f"P({sign} and {cause})", fill("{}*{}", prior, if_true), joint)
    sheet.step(f"P({sign} and not {cause})", fill("(1 - {})*{}", prior, if_false), other)
    sheet.step(f"P({sign})", added([joint, other]), evidence)
    sheet.step("Posterior", fill("{}/{}", joint, evidence), joint / evidence)


TWIST = Twist("the prior is a tenth as large", given="prior", change=times(0.1), part="posterior")
