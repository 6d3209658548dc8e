from typing import Annotated

from quizzer.generators.kit import (
    Bound,
    Dice,
    Givens,
    Number,
    Numbers,
    Positive,
    Sheet,
    Twist,
    counted,
    fill,
    indexed,
    times,
)
from quizzer.generators.optimisers.bowl import (
    BOWL_TOLD_AS,
    LOST_TWO,
    RATE_LIMIT,
    UPHILL,
    describe_loss,
    draw_start,
    gradient_working,
)
from quizzer.generators.pictures.descent import path_in_bowl
from quizzer.maths.learning_rates import Bowl, converges, error_multiplier, rate_limit

Steps = Annotated[int, Numbers(whole=True, least=0, most=1_000_000)]
MOST_STEPS_SHOWN = 6


def draw(rng: Dice) -> Givens:
    a = rng.choice([0.5, 1.5, 2.5, 3, 4, 5])
    rates = [eta for eta in (0.02, 0.04, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4) if 0.07 < a * eta < 0.9]
    return {"a": a, **draw_start(rng), "eta": rng.choice(rates), "steps": rng.randint(2, 3)}


def solve(
    sheet: Sheet, a: Positive, target: Number, w0: Number, eta: Positive, steps: Steps
) -> None:
    bowl = Bowl(a, target)
    w, limit = bowl.after(steps, w0, eta), rate_limit(bowl.curvature)
    sheet.avoid(abs(w) < 0.3)
    if not target and abs(error_multiplier(eta, bowl.curvature)) > 1e-12:
        sheet.keep_tiny_values()  # w shrinks towards 0 without reaching it
    describe_loss(sheet, a, target, w0, eta)
    sheet.say("Use plain gradient descent.")

    sheet.number("w", f"w after {counted(steps, 'update')}", w)
    sheet.mistake("lost-two", bowl.after(steps, w0, eta / 2), LOST_TWO)
    sheet.mistake("uphill", bowl.after(steps, w0, -eta), UPHILL)
    sheet.mistake(
        "stale-gradient",
        w0 - steps * eta * bowl.gradient(w0),
        "You kept the first gradient; work it out afresh at each new w.",
    )
    sheet.mistake(
        "one-step-short",
        bowl.after(steps - 1, w0, eta),
        "That is one update too few; the start does not count as an update.",
        when=steps > 0,
    )

    sheet.number("eta_limit", RATE_LIMIT, limit)
    sheet.bound(Bound.UPPER)
    sheet.mistake(
        "coefficient-as-curvature",
        2 / a,
        "You divided 2 by the coefficient; the second derivative L'' is twice the coefficient.",
    )
    sheet.mistake(
        "one-over-curvature",
        limit / 2,
        "That is 1/L'', which reaches the minimum in one step; descent converges up to 2/L''.",
    )
    sheet.mistake("inverted", 1 / limit, "That is L''/2; the limit is 2/L''.")

    if 0 < steps <= MOST_STEPS_SHOWN:
        sheet.step("Subtract η times the gradient each time: for a(w - c)² it is 2a(w - c).")
        for t in range(steps):
            now = bowl.after(t, w0, eta)
            working = fill("{} - {}*{}", now, eta, gradient_working(a, target, now))
            sheet.step(indexed("w", t + 1), working, bowl.after(t + 1, w0, eta))
    else:
        sheet.step("Each update multiplies the error, w minus the minimiser, by 1 - η·L''.")
        working = fill("{} + ({} - {})*(1 - {}*2*{})**{}", target, w0, target, eta, a, steps)
        sheet.step(indexed("w", steps), working, w)
    sheet.step("The error shrinks only while |1 - η·L''| < 1, that is, for η < 2/L''.")
    sheet.step("Limit, with L'' twice the coefficient", fill("2/(2*{})", a), limit)
    if not converges(eta, bowl.curvature):
        sheet.step("This η is not below the limit, so the error never shrinks.")
    sheet.picture(path_in_bowl, bowl, w0, eta, steps)


TWIST = Twist("the loss is twice as steep", given="a", change=times(2), part="eta_limit")


TOLD_AS = BOWL_TOLD_AS
