from quizzer.generators.kit import Dice, Givens, Number, Positive, Sheet, figure, fill
from quizzer.generators.optimisers.bowl import (
    BOWL_TOLD_AS,
    LOST_TWO,
    UPHILL,
    describe_loss,
    draw_start,
    gradient_working,
)
from quizzer.generators.optimisers.memory import Decay
from quizzer.maths.learning_rates import Bowl
from quizzer.maths.optimisers import Momentum, Nesterov, State


def draw(rng: Dice) -> Givens:
    return {
        "a": rng.choice([1, 1.5, 2]),
        **draw_start(rng),
        "eta": rng.choice([0.05, 0.1, 0.2]),
        "beta": rng.choice([0.6, 0.8, 0.9]),
    }


def solve(
    sheet: Sheet, a: Positive, target: Number, w0: Number, eta: Positive, beta: Decay
) -> None:
    bowl, plain, nesterov = Bowl(a, target), Momentum(eta, beta), Nesterov(eta, beta)
    _, first, second = plain.descend(bowl.gradient, w0, 2)
    ahead, nesterov_second = nesterov.probe(first), nesterov.descend(bowl.gradient, w0, 2)[-1]
    sheet.avoid(min(abs(first.w), abs(second.w), abs(nesterov_second.w)) < 0.3)
    describe_loss(sheet, a, target, w0, eta)
    sheet.say(
        f"Each update is v ← βv + g, then w ← w - ηv, with β = {figure(beta)} and v = 0 at first.",
        "Plain momentum takes the gradient g at w; Nesterov's method at w - ηβv.",
    )

    def second_update_from(rule: Momentum, w1: float) -> float:
        state = State(w1, m=(w0 - w1) / eta)
        return float(rule.update(state, bowl.gradient(rule.probe(state))).w)

    def second_update_with_gradient_at(w: float) -> float:
        return float(plain.update(first, bowl.gradient(w)).w)

    sheet.number("w1", "w after one update, by either method", first.w)
    sheet.mistake("lost-two", w0 - first.step / 2, LOST_TWO)
    sheet.mistake("uphill", w0 + first.step, UPHILL)

    sheet.number(
        "plain",
        "w after two updates, by plain momentum",
        second.w,
        lambda w1: second_update_from(plain, w1),
    )
    sheet.mistake(
        "no-momentum",
        bowl.after(2, w0, eta),
        "You stepped by the new gradient alone; add β times the old velocity to it.",
    )
    sheet.mistake(
        "stale-gradient",
        second_update_with_gradient_at(w0),
        "You kept the first gradient; measure it at the new w.",
    )

    sheet.number(
        "nesterov",
        "w after two updates, by Nesterov's method",
        nesterov_second.w,
        lambda w1: second_update_from(nesterov, w1),
    )
    sheet.mistake("no-look-ahead", second.w, "That is plain momentum; measure g at w - ηβv.")
    sheet.mistake(
        "looked-back",
        second_update_with_gradient_at(2 * first.w - ahead),
        "You measured g at w + ηβv, which is behind; the look-ahead point is w - ηβv.",
    )

    sheet.step("With v = 0, both methods begin with an ordinary gradient step.")
    sheet.step("v₁", gradient_working(a, target, w0), first.m)
    sheet.step("w₁", fill("{} - {}*{}", w0, eta, first.m), first.w)
    sheet.step("Look-ahead point", fill("{} - {}*{}*{}", first.w, eta, beta, first.m), ahead)
    for name, point, state in (("Plain", first.w, second), ("Nesterov", ahead, nesterov_second)):
        velocity = fill("{}*{} + {}", beta, first.m, gradient_working(a, target, point))
        sheet.step(f"{name} v₂", velocity, state.m)
        sheet.step(f"{name} w₂", fill("{} - {}*{}", first.w, eta, state.m), state.w)


TOLD_AS = BOWL_TOLD_AS
