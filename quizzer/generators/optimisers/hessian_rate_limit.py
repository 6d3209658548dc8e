from quizzer.generators.kit import (
    Bound,
    Dice,
    Givens,
    Positive,
    Positives,
    Sheet,
    figure,
    figures,
    fill,
)
from quizzer.generators.optimisers.bowl import RATE_LIMIT
from quizzer.maths.learning_rates import converges, error_multiplier, rate_limit


def draw(rng: Dice) -> Givens:
    steepest = rng.choice([8, 10, 16, 20, 25, 40, 50])
    others = [rng.choice([0.2, 0.5, 1]), rng.randint(2, 6)]
    share_removed = rng.choice([1.2, 1.6, 1.8, 2.4, 2.8, 3.2])
    return {
        "eigenvalues": rng.shuffled([steepest, *others]),
        "eta": round(share_removed / steepest, 10),
    }


def solve(sheet: Sheet, eigenvalues: Positives, eta: Positive) -> None:
    steepest = eigenvalues.max()
    limit, multipliers = rate_limit(steepest), error_multiplier(eta, eigenvalues)
    stable = converges(eta, steepest)
    sheet.say(
        sheet.scenario.setting,
        f"The loss is quadratic, and its Hessian has eigenvalues {figures(eigenvalues)}.",
        f"Plain gradient descent runs with η = {figure(eta)}.",
    )
    sheet.say("Each update multiplies the error along each eigenvector by a fixed factor.")

    sheet.vector("multipliers", "The factors, with their signs, in the order given", multipliers)
    sheet.mistake(
        "extra-two",
        1 - 2 * eta * eigenvalues,
        "An eigenvalue λ is already a second derivative, so use 1 - ηλ with no further 2.",
    )
    sheet.mistake(
        "share-removed", eta * eigenvalues, "ηλ is the share that a step removes; 1 - ηλ remains."
    )

    sheet.yes_no(
        "converges",
        "Does it converge from every start?",
        stable,
        follow=lambda multipliers: abs(multipliers).max() < 1,
    )
    sheet.labels(["converg, stable", "diverg, unstable, blow"])

    sheet.number("eta_limit", RATE_LIMIT, limit)
    sheet.bound(Bound.UPPER)
    sheet.mistake(
        "flattest",
        rate_limit(eigenvalues.min()),
        "You used the smallest eigenvalue; the largest is the first to become unstable.",
    )
    sheet.mistake(
        "trace",
        rate_limit(eigenvalues.sum()),
        "You added the eigenvalues; the directions are independent, so only the largest counts.",
    )
    sheet.mistake(
        "one-over-curvature",
        limit / 2,
        "That is 1/λ, where the steepest direction's factor is 0; it reaches -1 at 2/λ.",
    )

    sheet.step("Along an eigenvector with eigenvalue λ, the factor is 1 - ηλ.")
    for eigenvalue, multiplier in zip(eigenvalues, multipliers, strict=True):
        working = fill("1 - {}*{}", eta, eigenvalue)
        sheet.step(f"Factor for λ = {figure(eigenvalue)}", working, multiplier)
    sheet.step(
        "Every factor is under 1 in size, so it converges."
        if stable
        else "No: the error along the steepest direction never shrinks."
    )
    sheet.step("Limit, set by the largest λ", fill("2/{}", steepest), limit)
