from itertools import pairwise

from quizzer.generators.kit import Dice, Givens, Positive, Sheet, Vector, figure, fill, indexed
from quizzer.generators.optimisers.memory import Decay, ask_scaled_step, describe_gradients
from quizzer.maths.optimisers import Adagrad, RmsProp


def draw(rng: Dice) -> Givens:
    return {
        "gradients": rng.integers(rng.randint(1, 3), -5, 6, distinct=True, without=[0]),
        "rho": rng.choice([0.8, 0.9, 0.95]),
        "eta": rng.choice([0.01, 0.02, 0.05, 0.1]),
    }


def solve(sheet: Sheet, gradients: Vector, rho: Decay, eta: Positive) -> None:
    sheet.keep_tiny_values()
    rule = RmsProp(eta, rho, eps=0)
    path = rule.replay(gradients)
    last = path[-1]
    sheet.say(sheet.scenario.setting, describe_gradients(gradients))
    sheet.say(
        f"RMSProp has η = {figure(eta)} and decay ρ = {figure(rho)}. Its moving average G starts",
        "at 0 and takes in each gradient before the weight moves. There is no bias correction.",
        "Ignore ε.",
    )

    slips = [
        (
            "rho-swapped",
            RmsProp(eta, 1 - rho, eps=0).replay(gradients)[-1],
            "You swapped the weights: the old G gets ρ and the new g² gets 1 - ρ.",
        ),
        (
            "adagrad-sum",
            Adagrad(eta, eps=0).replay(gradients)[-1],
            "That uses Adagrad's plain sum; RMSProp weights the old G by ρ and g² by 1 - ρ.",
        ),
    ]
    if last.t > 1:
        forgetful = rule.replay(gradients[-1:])[-1]
        slips.append(
            ("no-history", forgetful, "You used only the newest g²; add ρ times the old G.")
        )

    sheet.number("accumulator", f"G at update {last.t}", last.v)
    for slip, state, explanation in slips:
        sheet.mistake(slip, state.v, explanation)

    sheet.step("Each update sets G ← ρG + (1 - ρ)g², and the step is η·g/√G.")
    for (before, after), gradient in zip(pairwise(path), gradients, strict=True):
        working = fill("{}*{} + {}*{}**2", rho, before.v, 1 - rho, gradient)
        sheet.step(indexed("G", after.t), working, after.v)

    ask_scaled_step(sheet, eta, gradients[-1], last)
    for slip, state, explanation in slips:
        sheet.mistake(slip, abs(state.step), explanation)
    sheet.step("Old gradients fade from G, so unlike Adagrad's the rate can recover.")
