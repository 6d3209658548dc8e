from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    Vector,
    figure,
    fill,
    not_zero,
    require,
    same_length,
    sum_of,
)


def draw(rng: Dice) -> Givens:
    x = sorted(rng.integers(3, 1, 5, distinct=True))
    slope = rng.randint(2, 4)
    y = [slope * value + rng.randint(-1, 2) for value in x]
    return {"x": x, "y": y, "target": rng.decimal(0.5, slope - 0.5, 0.25)}


def solve(sheet: Sheet, x: Vector, y: Vector, target: Number) -> None:
    same_length(x=x, y=y)
    not_zero(x=x)
    xx, xy, n = (x * x).sum(), (x * y).sum(), len(x)
    unpenalised = xy / xx
    require(
        target * unpenalised > 0 and abs(target) <= abs(unpenalised),
        f"Ridge only shrinks the weight from {figure(unpenalised)} towards 0, never to it. "
        "Give a target between the two.",
    )
    ridge = xy / target - xx
    sheet.avoid(target > 0.8 * unpenalised)

    sheet.say(sheet.scenario.setting, "The model is ŷ = wx, with no intercept.")
    sheet.table([sheet.scenario.item, *range(1, n + 1)], ["x", *x], ["y", *y])
    sheet.say("Ridge regression minimises the summed squared error plus λw².")

    sheet.number("unpenalised", "Best weight w at λ = 0", unpenalised)
    sheet.mistake("inverted", xx / xy, "The ratio is upside down; w is Σxy over Σx².")
    sheet.mistake("swapped", xy / (y @ y), "That predicts x from y; divide Σxy by Σx², not Σy².")

    sheet.number(
        "ridge",
        f"λ that shrinks the best weight to {figure(target, 7)}",
        ridge,
        follow=lambda unpenalised: xx * (unpenalised / target - 1),
    )
    sheet.mistake("whole-denominator", ridge + xx, "That is Σx² + λ; subtract Σx².")
    sheet.mistake("mean-loss", ridge / n, "That λ suits the mean squared error; here it is summed.")
    sheet.mistake("halved", ridge / 2, "You used Σx² + 2λ; the 2s from both squares cancel.")

    sheet.step("Setting the derivative to 0 gives w = Σxy/(Σx² + λ), so λ = Σxy/w - Σx².")
    sheet.step("Σxy", sum_of("{}*{}", x, y), xy)
    sheet.step("Σx²", sum_of("{}**2", x), xx)
    sheet.step("At λ = 0, w", fill("{}/{}", xy, xx), unpenalised)
    sheet.step("λ", fill("{}/{} - {}", xy, target, xx), ridge)
    sheet.step("A larger λ shrinks this weight further, but no finite λ makes it 0.")
