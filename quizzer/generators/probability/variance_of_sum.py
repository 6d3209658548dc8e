from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Numbers,
    Positive,
    Sheet,
    Twist,
    figure,
    fill,
    times,
)


def draw(rng: Dice) -> Givens:
    sd_x, sd_y = rng.integers(2, 2, 6)
    return {
        "sd_x": sd_x,
        "sd_y": sd_y,
        "rho": rng.sign() * rng.choice((0.1, 0.2, 0.25, 0.4, 0.5, 0.8)),
        "a": rng.choice((1, 1, 2, 3)),
        "b": rng.choice((-2, -1, -1, 1, 2)),
    }


def solve(
    sheet: Sheet,
    sd_x: Positive,
    sd_y: Positive,
    rho: Annotated[float, Numbers(least=-1, most=1)],
    a: Number,
    b: Number,
) -> None:
    covariance = rho * sd_x * sd_y
    from_x, from_y, cross = (a * sd_x) ** 2, (b * sd_y) ** 2, 2 * a * b * covariance
    variance = from_x + from_y + cross

    sheet.say(
        sheet.scenario.setting,
        f"The standard deviation of X is {figure(sd_x, 7)}, and that of Y is {figure(sd_y, 7)}.",
        f"Their correlation is ρ = {figure(rho, 7)}.",
    )
    sheet.say(f"Let Z = aX + bY, with a = {figure(a, 7)} and b = {figure(b, 7)}.")

    sheet.number("covariance", "Cov(X, Y)", covariance)
    sheet.mistake(
        "used-variances",
        rho * sd_x**2 * sd_y**2,
        "Multiply ρ by the standard deviations, not by the variances.",
    )

    sheet.number(
        "variance",
        "Variance of Z",
        variance,
        follow=lambda covariance: from_x + from_y + 2 * a * b * covariance,
    )
    sheet.mistake("no-covariance", from_x + from_y, "X and Y are correlated, so add 2ab·Cov(X, Y).")
    sheet.mistake(
        "dropped-two",
        from_x + from_y + cross / 2,
        "The covariance appears twice, so the cross term is 2ab·Cov(X, Y).",
    )
    sheet.mistake(
        "subtracted-variance",
        from_x - from_y + cross,
        "The weight b is squared, so the variance of Y is added even when b is negative.",
        when=b < 0,
    )
    sheet.mistake(
        "cross-sign",
        from_x + from_y - cross,
        "The cross term has the wrong sign. Keep the signs of a, b and the covariance.",
    )

    sheet.step("Var(aX + bY) = a²·Var(X) + b²·Var(Y) + 2ab·Cov(X, Y).")
    sheet.step("Cov(X, Y)", fill("{}*{}*{}", rho, sd_x, sd_y), covariance)
    sheet.step("Cross term", fill("2*{}*{}*{}", a, b, covariance), cross)
    sheet.step("Var(Z)", fill("{}**2*{}**2 + {}**2*{}**2 + {}", a, sd_x, b, sd_y, cross), variance)


TWIST = Twist(
    "the correlation has the opposite sign", given="rho", change=times(-1), part="variance"
)
