from quizzer.generators.kit import Dice, Givens, Positive, Sheet, Vector, figure, sum_of
from quizzer.generators.optimisers.memory import ask_scaled_step, describe_gradients
from quizzer.maths.optimisers import Adagrad, scaled_step


def draw(rng: Dice) -> Givens:
    return {
        "gradients": rng.integers(rng.randint(2, 4), -4, 8, distinct=True, without=[0]),
        "eta": rng.choice([0.05, 0.1, 0.2, 0.5]),
    }


def solve(sheet: Sheet, gradients: Vector, eta: Positive) -> None:
    sheet.keep_tiny_values()
    *_, before, last = Adagrad(eta, eps=0).replay(gradients)
    size, total = abs(gradients[-1]), gradients.sum()
    sheet.say(sheet.scenario.setting, describe_gradients(gradients))
    sheet.say(
        f"Adagrad has η = {figure(eta)}. Its accumulator G starts at 0 and takes in each",
        "gradient before the weight moves. Ignore ε.",
    )

    unsquared = "You added the gradients as they are; G adds their squares."
    sheet.number("accumulator", f"G at update {last.t}", last.v)
    sheet.mistake("unsquared", total, unsquared)
    sheet.mistake("square-of-sum", total**2, "You squared the sum; square each gradient, then add.")
    sheet.mistake("averaged", last.v / last.t, "That is the mean square; Adagrad keeps the sum.")

    sheet.step("G sums the squared gradients, and the step is η·g/√G.")
    sheet.step("G", sum_of("{}**2", gradients), last.v)

    ask_scaled_step(sheet, eta, gradients[-1], last)
    sheet.mistake(
        "no-history", eta, "That is η, as if G held only the newest g²; it keeps them all."
    )
    sheet.mistake("unsquared", scaled_step(eta, size, total), unsquared, when=total > 0)
    sheet.mistake(
        "newest-left-out",
        scaled_step(eta, size, before.v),
        "You used G from before this update; add the newest g² first.",
    )
    sheet.step("G never falls, so the effective rate η/√G never recovers.")
