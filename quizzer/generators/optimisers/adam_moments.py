from itertools import pairwise

from quizzer.generators.kit import Dice, Givens, NonNegative, Positive, Sheet, Vector, fill, indexed
from quizzer.generators.optimisers.memory import Decay, describe_adam, describe_gradients
from quizzer.maths.optimisers import Adam, scaled_step

# Each β₂ comes with the sizes of two gradients that make the corrected v a whole number.
_WHOLE_SECOND_MOMENTS = (
    (0.75, (1, 6)),
    (0.75, (2, 5)),
    (0.75, (3, 4)),
    (0.8, (2, 7)),
    (0.8, (3, 6)),
    (0.8, (4, 5)),
)


def draw(rng: Dice) -> Givens:
    beta2, sizes = rng.choice(_WHOLE_SECOND_MOMENTS)
    first, second = (rng.sign() * size for size in rng.shuffled(sizes))
    # The corrected m is (first + 2 * second)/3 at 0.5, and a multiple of 1/8 at 0.6.
    return {
        "gradients": [first, second],
        "eta": rng.choice([0.001, 0.002, 0.005, 0.01, 0.02, 0.1]),
        "beta1": 0.5 if (first + 2 * second) % 3 == 0 else 0.6,
        "beta2": beta2,
    }


def solve(
    sheet: Sheet,
    gradients: Vector,
    eta: Positive = 0.001,
    beta1: Decay = 0.9,
    beta2: Decay = 0.999,
    eps: NonNegative = 1e-8,
) -> None:
    if abs(gradients).max() < 1e-4:  # a tiny v is then real, not a rounding error
        sheet.keep_tiny_values()
    adam = Adam(eta, beta1, beta2, eps)
    path = adam.replay(gradients)
    last, t = path[-1], len(gradients)
    m_hat, v_hat = adam.corrected(last.m, last.v, t)
    m_no_power, v_no_power = adam.corrected(last.m, last.v, 1)
    sheet.avoid(abs(m_hat) < 0.3)
    sheet.say(sheet.scenario.setting, describe_gradients(gradients))
    sheet.say(describe_adam(eta, beta1, beta2, eps))

    sheet.number("m_hat", f"Bias-corrected m at t = {t}", m_hat)
    sheet.mistake("uncorrected", last.m, "That is m before correction; divide it by 1 - β₁ᵗ.")
    sheet.mistake("no-power", m_no_power, "You divided by 1 - β₁; raise β₁ to the power t first.")

    sheet.number("v_hat", f"Bias-corrected v at t = {t}", v_hat)
    sheet.mistake("uncorrected", last.v, "That is v before correction; divide it by 1 - β₂ᵗ.")
    sheet.mistake("no-power", v_no_power, "You divided by 1 - β₂; raise β₂ to the power t first.")
    sheet.mistake("square-of-mean", m_hat**2, "You squared the corrected m; v averages g² itself.")

    sheet.number(
        "step",
        f"Amount that update {t} subtracts from w, with its sign",
        last.step,
        follow=lambda m_hat, v_hat: scaled_step(eta, m_hat, v_hat, eps),
    )
    sheet.mistake(
        "uncorrected",
        scaled_step(eta, last.m, last.v, eps),
        "You used m and v without their corrections.",
    )
    sheet.mistake(
        "no-root",
        scaled_step(eta, m_hat, v_hat**2, eps),
        "You divided by the corrected v; divide by its square root.",
    )
    sheet.mistake(
        "always-eta",
        eta if m_hat > 0 else -eta,
        "A step has size η when every gradient so far is the same; these differ.",
        when=gradients.min() < gradients.max(),
    )
    sheet.mistake(
        "sign", -last.step, "That is the change in w; the amount subtracted has the sign of m."
    )

    sheet.step("Average g into m and g² into v, then divide each by its 1 - βᵗ.")
    for (old, new), g in zip(pairwise(path), gradients, strict=True):
        sheet.step(indexed("m", new.t), fill("{}*{} + {}*{}", beta1, old.m, 1 - beta1, g), new.m)
        sheet.step(indexed("v", new.t), fill("{}*{} + {}*{}**2", beta2, old.v, 1 - beta2, g), new.v)
    sheet.step("Corrected m", fill("{}/(1 - {}**{})", last.m, beta1, t), m_hat)
    sheet.step("Corrected v", fill("{}/(1 - {}**{})", last.v, beta2, t), v_hat)
    sheet.step("Step", fill("{}*{}/(sqrt({}) + {})", eta, m_hat, v_hat, eps), last.step)
