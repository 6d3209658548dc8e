from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    PositiveCount,
    Sheet,
    counted,
    figure,
    fill,
)


def draw(rng: Dice) -> Givens:
    return {
        "c": rng.choice([0.01, 0.02, 0.04, 0.05, 0.1, 0.2, 0.25, 0.4, 2, 2.5, 4, 5, 8, 10, 20, 25]),
        "n": rng.choice([10, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 400, 500]),
    }


def solve(sheet: Sheet, c: Positive, n: PositiveCount) -> None:
    sheet.keep_tiny_values()
    summed = 1 / (2 * c)
    averaged = summed / n

    sheet.say(sheet.scenario.setting)
    sheet.say(
        f"The SVM minimises ½‖w‖² + C·Σξ with C = {figure(c, 7)}, "
        f"on {counted(n, 'training point')}.",
    )
    sheet.say("Find the λ for which hinge loss + λ‖w‖² has the same minimiser.")

    sheet.number("lambda_sum", "λ if the hinge losses are summed", summed)
    sheet.mistake("lost-two", 1 / c, "You lost the ½; dividing ½‖w‖² by C leaves 1/(2C).")
    sheet.mistake("two-on-top", 2 / c, "The 2 belongs underneath: λ = 1/(2C).")
    sheet.mistake(
        "not-inverted", c / 2, "That is C/2; a larger C means less regularisation: λ = 1/(2C)."
    )

    sheet.number(
        "lambda_mean", "λ if they are averaged", averaged, follow=lambda lambda_sum: lambda_sum / n
    )
    sheet.mistake(
        "as-summed", summed, "That suits the sum; averaging divides the loss by n, so divide λ too."
    )
    sheet.mistake(
        "times-n", summed * n, "You multiplied by n; the loss shrinks by n, so λ must as well."
    )

    sheet.step("Each ξ is a hinge loss, and scaling an objective keeps its minimiser.")
    sheet.step("λ for the sum, dividing through by C", fill("1/(2*{})", c), summed)
    sheet.step("λ for the average, dividing by n as well", fill("1/(2*{}*{})", c, n), averaged)
    sheet.step("C works in reverse: the larger it is, the weaker the regularisation.")
