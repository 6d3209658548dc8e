from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Positive,
    Sheet,
    Twist,
    fill,
    require,
    times,
)
from quizzer.generators.optimisers.bowl import (
    BOWL_TOLD_AS,
    ask_multiplier,
    describe_loss,
    draw_start,
)
from quizzer.generators.pictures.descent import weight_by_step
from quizzer.maths.learning_rates import Bowl, Regime, error_multiplier, regime

OUTCOMES = {
    Regime.MONOTONE: "It converges gradually, from one side",
    Regime.ONE_STEP: "It lands on the minimum in one step",
    Regime.OSCILLATING: "It converges, changing side each step",
    Regime.CYCLE: "It hops between two points for ever",
    Regime.DIVERGENT: "It diverges, further away each step",
}
MULTIPLIERS = {
    Regime.MONOTONE: "between 0 and 1",
    Regime.ONE_STEP: "exactly 0",
    Regime.OSCILLATING: "between -1 and 0",
    Regime.CYCLE: "exactly -1",
    Regime.DIVERGENT: "larger than 1 in size",
}


def draw(rng: Dice) -> Givens:
    a = rng.choice([0.25, 1, 1.25, 2, 2.5, 5, 10])
    shares = [rng.decimal(0.1, 0.9), 1, rng.decimal(1.1, 1.9), 2, rng.decimal(2.1, 3.5)]
    (share_removed,) = rng.choices(shares, weights=[2, 1, 3, 2, 3])
    return {"a": a, **draw_start(rng), "eta": round(share_removed / (2 * a), 10)}


def solve(sheet: Sheet, a: Positive, target: Number, w0: Number, eta: Positive) -> None:
    require(w0 != target, "w0 is the minimiser, so no rate moves it. Start somewhere else.")
    curvature = Bowl(a, target).curvature
    outcome = regime(eta, curvature)
    describe_loss(sheet, a, target, w0, eta)
    sheet.say("Use plain gradient descent. The error is w minus the value that minimises L.")

    ask_multiplier(sheet, a, eta, error_multiplier(eta, curvature))

    sheet.choice(
        "regime",
        "What does w do?",
        OUTCOMES[outcome],
        list(OUTCOMES.values()),
        follow=lambda multiplier: OUTCOMES[regime(1 - multiplier, curvature=1)],
    )
    sheet.mistake(
        "overshoot-as-divergence",
        OUTCOMES[Regime.DIVERGENT],
        "Overshooting is not diverging: the error grows only if the multiplier's size is over 1.",
        when=outcome in (Regime.OSCILLATING, Regime.CYCLE),
    )
    sheet.mistake(
        "overshoot-as-convergence",
        OUTCOMES[Regime.OSCILLATING],
        "It does change side, but the error shrinks only if the multiplier's size is under 1.",
        when=outcome in (Regime.CYCLE, Regime.DIVERGENT),
    )

    sheet.number("eta_one_step", "Which η makes the error 0 after a single update?", 1 / curvature)
    sheet.mistake(
        "stability-limit",
        2 / curvature,
        "That is 2/L'', where the multiplier is -1; it is 0 at η = 1/L''.",
    )
    sheet.mistake("inverted", curvature, "That is L'' itself; the rate is 1/L''.")

    sheet.step(f"That is {MULTIPLIERS[outcome]}. {OUTCOMES[outcome]}.")
    sheet.step("One step is enough at η = 1/L''", fill("1/(2*{})", a), 1 / curvature)
    sheet.picture(weight_by_step, Bowl(a, target), w0, eta)


TWIST = Twist("η is doubled", given="eta", change=times(2), part="regime")


TOLD_AS = BOWL_TOLD_AS
