from itertools import pairwise

from quizzer.generators.kit import (
    Dice,
    Givens,
    Iterations,
    Number,
    Sheet,
    Twist,
    counted,
    figure,
    fill,
    indexed,
)
from quizzer.generators.optimisers.memory import Decay
from quizzer.generators.pictures.descent import velocities
from quizzer.maths.optimisers import Momentum

AVERAGE_FORM = "You weighted g by 1 - β, as a moving average does; this form adds all of g."


def draw(rng: Dice) -> Givens:
    return {
        "beta": rng.choice([0.6, 0.7, 0.75, 0.8, 0.9, 0.95]),
        "gradient": rng.sign() * rng.decimal(1.5, 6, 0.5),
        "steps": rng.randint(3, 4),
    }


def solve(sheet: Sheet, beta: Decay, gradient: Number, steps: Iterations) -> None:
    rule = Momentum(eta=1, beta=beta)
    path = rule.replay([gradient] * steps)
    velocity, size = path[-1].m, abs(gradient)
    terminal, alternating = rule.terminal_velocity(gradient), size / (1 + beta)
    sheet.say(sheet.scenario.setting)
    sheet.say(f"Momentum updates a velocity by v ← βv + g, from v = 0, with β = {figure(beta)}.")
    sheet.say(
        f"Weight A has the gradient g = {figure(gradient)} at every step.",
        f"Weight B's gradient alternates between {figure(size)} and {figure(-size)}.",
    )

    sheet.number("velocity", f"A's velocity after {counted(steps, 'step')}", velocity)
    sheet.mistake("average-form", (1 - beta) * velocity, AVERAGE_FORM)
    sheet.mistake("no-decay", steps * gradient, "You only added; multiply v by β at each step.")
    sheet.mistake("limit", terminal, "That is the limit; this part asks for the first few steps.")
    sheet.mistake(
        "gradient-decayed", beta * velocity, "You used β(v + g); only the old velocity is decayed."
    )

    sheet.number("terminal", "A's velocity in the long run", terminal)
    sheet.mistake(
        "average-form", gradient, "A moving average tends to g; this sum tends to g/(1 - β)."
    )
    sheet.mistake("over-beta", gradient / beta, "You divided by β; v = βv + g gives g/(1 - β).")
    sheet.mistake(
        "gradient-decayed", beta * terminal, "That is βg/(1 - β), which omits the newest gradient."
    )

    sheet.number("alternating", "Size of B's velocity in the long run", alternating)
    sheet.mistake("average-form", (1 - beta) * alternating, AVERAGE_FORM)
    sheet.mistake(
        "cancels", 0, "The gradients do not cancel fully: the newest outweighs the decayed past."
    )
    sheet.mistake(
        "signs-ignored",
        abs(terminal),
        "That needs a steady gradient; here the old velocity opposes g, so divide by 1 + β.",
    )

    sheet.step("Each step keeps β of the velocity and adds the gradient.")
    for before, after in pairwise(path):
        sheet.step(indexed("v", after.t), fill("{}*{} + {}", beta, before.m, gradient), after.m)
    sheet.step("A settles where v = βv + g", fill("{}/(1 - {})", gradient, beta), terminal)
    sheet.step("B settles where |v| = |g| - β|v|", fill("{}/(1 + {})", size, beta), alternating)
    sheet.step("Momentum builds up a steady gradient and damps one that zigzags.")
    sheet.picture(velocities, rule, gradient)


TWIST = Twist("β is raised to 0.99", given="beta", change=lambda _: 0.99, part="terminal")
