from quizzer.generators.kit import (
    Dice,
    Givens,
    NonNegative,
    Number,
    Positive,
    Sheet,
    ToldAs,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    indexed,
    same_length,
    sum_of,
    times,
)
from quizzer.maths import Array

TWIST = Twist("the learning rate is doubled", given="eta", change=times(2), part="new_p")
TOLD_AS: ToldAs = {"penalty": lambda penalty: f"λ = {penalty:g}"}


def draw(rng: Dice) -> Givens:
    return {
        "p": rng.decimals(2, -1, 2, 0.5, without=[0]),
        "q": rng.integers(2, -1, 3, without=[0]),
        "r": rng.randint(1, 5),
        "eta": 0.1,
        "penalty": rng.choice([0.2, 0.4, 0.5]),
    }


def solve(
    sheet: Sheet, p: Vector, q: Vector, r: Number, eta: Positive, penalty: NonNegative
) -> None:
    same_length(p=p, q=q)

    def stepped(error: float) -> Array:
        return p + eta * (error * q - penalty * p)

    error = r - p @ q
    sheet.avoid(p @ q <= 0 or not 0 < abs(error) <= 3)
    sheet.say(
        sheet.scenario.setting,
        f"A user's factors are p = {figures(p, 7)} and an item's are q = {figures(q, 7)}.",
        f"The model predicts p·q, and the observed rating is r = {figure(r, 7)}.",
    )
    sheet.say(
        "The loss is ½e² + ½λ(‖p‖² + ‖q‖²), where e is the rating minus the prediction and "
        f"λ = {figure(penalty, 7)}.",
        f"Take one SGD step with learning rate η = {figure(eta, 7)}.",
        "Both vectors are updated from their old values.",
    )

    sheet.number("error", "Error e before the step", error)
    sheet.mistake("reversed", -error, "That is the prediction minus the rating. Use r − p·q.")

    sheet.vector("new_p", "User's factors p after the step", stepped(error), follow=stepped)
    sheet.mistake(
        "own-factors",
        p + eta * (error * p - penalty * p),
        "You multiplied the error by p. The gradient of p·q with respect to p is q.",
    )
    sheet.mistake(
        "penalty-sign",
        p + eta * (error * q + penalty * p),
        "The penalty has the wrong sign. It shrinks p, so subtract ηλp.",
    )
    sheet.mistake(
        "uphill",
        p - eta * (error * q - penalty * p),
        "You stepped uphill. The gradient is −eq + λp, so the step adds η(eq − λp).",
    )

    sheet.step("The gradient with respect to p is −eq + λp, so p becomes p + η(eq − λp).")
    sheet.step("e", fill("{} - ({})", r, sum_of("{}*{}", p, q)), error)
    for i, new in enumerate(stepped(error)):
        working = fill("{} + {}*({}*{} - {}*{})", p[i], eta, error, q[i], penalty, p[i])
        sheet.step(f"New {indexed('p', i + 1)}", working, new)
