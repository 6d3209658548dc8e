from quizzer.generators.kit import (
    Dice,
    Distribution,
    Givens,
    Sheet,
    figures,
    fill,
    require,
    same_length,
    sum_of,
)
from quizzer.generators.kit.layers import paired_bars
from quizzer.maths.information import NATS_PER_BIT, cross_entropy, entropy

# KL is the difference of two sums. Working them to four figures would spoil a smaller one.
_SMALLEST_DRAWN = 0.2


def draw(rng: Dice) -> Givens:
    size = rng.randint(2, 3)
    return {"p": rng.distribution(size, 0.1), "q": rng.distribution(size)}


def solve(sheet: Sheet, p: Distribution, q: Distribution) -> None:
    same_length(p=p, q=q)
    possible = p > 0
    require(
        q[possible].all(),
        "q is 0 where p is not, so the divergence is infinite. Give q some probability there.",
    )
    cross, own = cross_entropy(p, q), entropy(p)
    kl = cross - own
    sheet.avoid(kl < _SMALLEST_DRAWN)

    sheet.say(sheet.scenario.setting)
    sheet.say(f"The truth is p = {figures(p, 7)} and the model says q = {figures(q, 7)}.")
    sheet.say("Answer in nats, with natural logs.")

    in_bits = "That is in bits; nats use the natural log."
    swapped = "You swapped p and q; the truth p supplies the weights."
    sheet.number("cross_entropy", "Cross-entropy H(p, q)", cross)
    sheet.mistake("reversed", cross_entropy(q, p), swapped)
    sheet.mistake("gave-entropy", own, "That is the entropy of p; take the logs of q.")
    sheet.mistake("log2", cross / NATS_PER_BIT, in_bits)
    sheet.mistake("minus-lost", -cross, "You lost the leading minus in -Σ p·ln q.")

    # Rounding lets a learner who gave H(p) above follow through to exactly 0.
    sheet.number(
        "kl", "Divergence KL(p‖q)", kl, follow=lambda cross_entropy: round(cross_entropy - own, 9)
    )
    sheet.mistake("reversed", cross_entropy(q, p) - entropy(q), swapped)
    sheet.mistake("gave-cross-entropy", cross, "That is the cross-entropy; subtract p's entropy.")
    sheet.mistake("log2", kl / NATS_PER_BIT, in_bits)
    sheet.mistake("ratio-inverted", -kl, "KL is never negative; the log is of p/q, not q/p.")

    outcomes = [f"outcome {i + 1}" for i in range(len(p))]
    sheet.picture(paired_bars, "The truth p beside the model q", outcomes, {"p": p, "q": q}, full=1)

    p, q = p[possible], q[possible]
    sheet.step("H(p, q) = -Σ p·ln q, and KL(p‖q) is its excess over the entropy H(p).")
    sheet.step("H(p, q)", f"-({sum_of('{}*ln({})', p, q)})", cross)
    sheet.step("H(p)", f"-({sum_of('{}*ln({})', p, p)})", own)
    sheet.step("KL(p‖q)", fill("{} - {}", cross, own), kl)
    sheet.step("H(p) does not depend on q, so minimising cross-entropy minimises KL.")
