from quizzer.generators.kit import (
    Dice,
    Givens,
    Iterations,
    Number,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    same_length,
    sum_of,
)


def draw(rng: Dice) -> Givens:
    size = rng.choice([2, 3])
    x, z = (rng.integers(size, -3, 4, without=[0]) for _ in range(2))
    return {"x": x, "z": z, "c": rng.randint(1, 3), "degree": rng.choice([2, 2, 3])}


def solve(sheet: Sheet, x: Vector, z: Vector, c: Number, degree: Iterations) -> None:
    same_length(x=x, z=z)
    dot, kernel = float(x @ z), float((x @ z + c) ** degree)
    sheet.avoid(dot in (0, 1) or abs(dot + c) > 15)
    if abs(dot + c) > 1e-12:
        sheet.keep_tiny_values()

    sheet.say(sheet.scenario.setting, f"They are x = {figures(x, 7)} and z = {figures(z, 7)}.")
    sheet.say(
        f"Use the polynomial kernel of degree {degree} with constant c = {figure(c, 7)}.",
        "The dot product is not scaled (γ = 1).",
    )

    sheet.number("kernel", "Kernel value K(x, z)", kernel)
    sheet.mistake("no-constant", dot**degree, "You left out c; add it to x·z before the power.")
    sheet.mistake(
        "constant-outside",
        dot**degree + c,
        "You added c after the power; it goes inside: (x·z + c)^degree.",
    )
    sheet.mistake("no-power", dot + c, "That is x·z + c; now raise it to the degree.")

    sheet.step("K = (x·z + c)^degree: dot product, then the constant, then the power.")
    sheet.step("x·z", sum_of("{}*{}", x, z), dot)
    sheet.step("K", fill("({} + {})**{}", dot, c, degree), kernel)
    if c < 0:
        sheet.step("With c below 0, this is not a valid kernel in general.")


TWIST = Twist("the degree is one higher", given="degree", change=lambda d: d + 1, part="kernel")
