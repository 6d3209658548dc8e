from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Positive,
    Sheet,
    Twist,
    figure,
    fill,
    require,
    times,
)


def draw(rng: Dice) -> Givens:
    a, b = rng.integers(2, -6, 6, distinct=True, without=[0])
    x_variance, z_variance = rng.sample([4, 5, 8, 10], 2)
    return {
        "a": a,
        "b": b,
        "covariance": rng.sign() * rng.randint(1, 4),
        "x_variance": x_variance,
        "z_variance": z_variance,
    }


def solve(
    sheet: Sheet,
    a: Number,
    b: Number,
    covariance: Number,
    x_variance: Positive,
    z_variance: Positive,
) -> None:
    require(
        covariance**2 <= x_variance * z_variance,
        "That covariance implies a correlation beyond ±1. Give a covariance nearer to 0.",
    )
    z_on_x = covariance / x_variance
    bias = b * z_on_x
    sheet.say(
        sheet.scenario.setting,
        f"The true model is y = a·x + b·z + noise, with a = {figure(a, 7)} and b = {figure(b, 7)}.",
        "The noise is uncorrelated with x and z.",
    )
    sheet.say(
        f"In the population, Cov(x, z) is {figure(covariance, 7)},",
        f"Var(x) is {figure(x_variance, 7)} and Var(z) is {figure(z_variance, 7)}.",
        "You regress y on x alone, with an intercept.",
    )

    sheet.number("slope", "Population slope of y on x alone", a + bias)
    sheet.mistake(
        "no-bias",
        a,
        "That is the effect with z held fixed; add the bias, b·Cov(x, z)/Var(x).",
    )
    sheet.mistake(
        "wrong-variance",
        a + b * covariance / z_variance,
        "You divided by Var(z); the slope of z on x divides by Var(x).",
    )
    sheet.mistake("bias-alone", bias, "That is only the bias; add the true coefficient a.")

    sheet.step("The bias is the effect of z, times the slope of z on x.")
    sheet.step("Slope of z on x", fill("{}/{}", covariance, x_variance), z_on_x)
    sheet.step("Bias", fill("{}*{}", b, z_on_x), bias)
    sheet.step("Slope of y on x", fill("{} + {}", a, bias), a + bias)


TWIST = Twist("Cov(x, z) has the opposite sign", given="covariance", change=times(-1), part="slope")
