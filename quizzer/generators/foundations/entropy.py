import numpy as np

from quizzer.generators.kit import Dice, Distribution, Givens, Sheet, figure, figures, fill, sum_of
from quizzer.maths.information import NATS_PER_BIT, entropy


def draw(rng: Dice) -> Givens:
    p = rng.distribution(rng.choice((2, 3, 3, 3, 4)))
    return {"p": rng.shuffled([*p, 0]) if len(p) < 4 and rng.chance(0.25) else p}


def solve(sheet: Sheet, p: Distribution) -> None:
    nats, possible = entropy(p), p[p > 0]
    bits = nats / NATS_PER_BIT

    sheet.say(sheet.scenario.setting, f"The probabilities are p = {figures(p, 7)}.")
    sheet.say("Nats use natural logs and bits use base 2. Take 0·ln 0 as 0.")

    sheet.number("nats", "Entropy in nats", nats)
    sheet.mistake("minus-lost", -nats, "You lost the leading minus; entropy is never negative.")
    sheet.mistake("log2", bits, "That is in bits; nats use the natural log.")
    sheet.mistake("log10", nats / np.log(10), "You used log₁₀; nats use the natural log.")
    sheet.mistake(
        "unweighted", -np.log(possible).sum(), "You added the -ln p alone; weight each by its p."
    )

    sheet.number("bits", "Entropy in bits", bits, follow=lambda nats: nats / NATS_PER_BIT)
    sheet.mistake(
        "multiplied", nats * NATS_PER_BIT, "You multiplied by ln 2; a bit is ln 2 nats, so divide."
    )
    sheet.mistake("left-in-nats", nats, "That is in nats; divide by ln 2 for bits.")

    sheet.step("Entropy is the average surprise: H = -Σ p·ln p.")
    sheet.step("In nats", f"-({sum_of('{}*ln({})', possible, possible)})", nats)
    sheet.step("In bits", fill("{}/ln(2)", nats), bits)
    most = figure(np.log2(len(p)))
    sheet.step(f"Equal probabilities give the most bits possible: log₂ {len(p)} = {most}.")
