from quizzer.generators.kit import (
    Dice,
    Givens,
    NonNegative,
    Number,
    Positive,
    Sheet,
    Twist,
    figure,
    fill,
    require,
    times,
)
from quizzer.generators.optimisers.memory import Decay, describe_adam
from quizzer.maths.optimisers import Adam, State, scaled_step


def draw(rng: Dice) -> Givens:
    return {
        "gradient": rng.sign() * rng.choice([0.2, 0.3, 0.4, 0.5, 0.8, 2, 3, 4, 5]),
        "eta": rng.choice([0.001, 0.002, 0.003, 0.005, 0.01]),
        "beta1": rng.choice([0.8, 0.9, 0.9]),
        "beta2": rng.choice([0.95, 0.98, 0.999, 0.999]),
    }


def solve(
    sheet: Sheet,
    gradient: Number,
    eta: Positive = 0.001,
    beta1: Decay = 0.9,
    beta2: Decay = 0.999,
    eps: NonNegative = 1e-8,
) -> None:
    require(gradient or eps, "With gradient and eps both 0 the step is 0/0. Give an eps above 0.")
    sheet.keep_tiny_values()
    adam = Adam(eta, beta1, beta2, eps)
    first = adam.update(State(0.0), gradient)
    m, v = first.m, first.v
    m_hat, v_hat = adam.corrected(m, v, 1)

    def size(direction: float, square: float) -> float:
        return float(abs(scaled_step(eta, direction, square, eps)))

    sheet.say(sheet.scenario.setting, f"Its first gradient is g = {figure(gradient)}.")
    sheet.say(describe_adam(eta, beta1, beta2, eps), "A step's size is how far the weight moves.")

    step, raw = size(m_hat, v_hat), size(m, v)
    no_root = "You divided by the second moment itself; divide by its square root."
    sheet.number("step", "Size of the first step, with bias correction", step)
    sheet.mistake("uncorrected", raw, "That has no correction; divide m by 1 - β₁ and v by 1 - β₂.")
    sheet.mistake(
        "only-m-corrected", size(m_hat, v), "You corrected only m; divide v by 1 - β₂ too."
    )
    sheet.mistake(
        "only-v-corrected", size(m, v_hat), "You corrected only v; divide m by 1 - β₁ too."
    )
    sheet.mistake("no-root", size(m_hat, v_hat**2), no_root)

    sheet.number("uncorrected", "Its size if bias correction is left out", raw)
    sheet.mistake("corrected", step, "That is the corrected step; use m and v as they stand.")
    sheet.mistake(
        "only-v-corrected", size(m, v_hat), "You shrank only m; v starts too small as well."
    )
    sheet.mistake("no-root", size(m, v**2), no_root)

    template = "{}*{}/(sqrt({}) + {})"
    sheet.step("From 0, the averages take in only 1 - β₁ of g and 1 - β₂ of g².")
    sheet.step("m", fill("(1 - {})*{}", beta1, gradient), m)
    sheet.step("v", fill("(1 - {})*{}**2", beta2, gradient), v)
    sheet.step("Correction divides those shares out again, leaving g and g².")
    sheet.step("Corrected step", fill(template, eta, abs(m_hat), v_hat, eps), step)
    sheet.step("Uncorrected step", fill(template, eta, abs(m), v, eps), raw)
    if step:
        sheet.step(f"Without correction the first step is {figure(raw / step)} times the size.")


TWIST = Twist(
    "the gradient is 100 times as large", given="gradient", change=times(100), part="step"
)
