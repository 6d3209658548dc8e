import math

from quizzer.generators.kit import Dice, Givens, Number, Sheet, Twist, figure, fill, times

TWIST = Twist("the input changes sign", given="x", change=times(-1), part="dw")


def draw(rng: Dice) -> Givens:
    x, w, b, v = rng.integers(4, -3, 4, without=[0])
    should_be_active = rng.chance(0.85)
    if (w * x + b > 0) != should_be_active:
        w, b = -w, -b
    return {"x": x, "w": w, "b": b, "v": v, "target": rng.sign() * rng.randint(1, 9)}


def solve(sheet: Sheet, x: Number, w: Number, b: Number, v: Number, target: Number) -> None:
    # Rounding error must not switch on a unit whose pre-activation is 0, as in 0.1·3 - 0.3.
    z = 0.0 if math.isclose(w * x, -b, rel_tol=1e-12) else w * x + b
    active = z > 0
    slope = 1 if active else 0
    h = max(z, 0)
    error = v * h - target
    dv, dw = error * h, error * v * slope * x
    sheet.avoid(z == 0 or error == 0 or abs(error) > 15)

    sheet.say(
        sheet.scenario.setting,
        "It computes h = ReLU(wx + b) and then y = vh. The loss is L = ½(y - t)².",
        "Take the slope of ReLU at 0 to be 0.",
    )
    sheet.say(
        f"The parameters are w = {figure(w, 7)}, b = {figure(b, 7)} and v = {figure(v, 7)}.",
        f"The input is x = {figure(x, 7)}, and the target is t = {figure(target, 7)}.",
    )

    sheet.number("dy", "∂L/∂y", error)
    sheet.mistake("wrong-sign", -error, "That is t - y. The derivative with respect to y is y - t.")
    sheet.mistake("no-half", 2 * error, "The ½ in the loss cancels the 2 from the square.")
    sheet.mistake(
        "no-relu",
        v * z - target,
        "You left out ReLU. Here wx + b is negative, so h and y are 0.",
        when=z < 0,
    )

    sheet.number("dv", "∂L/∂v", dv, follow=(lambda dy: dy * h) if active else None)
    sheet.mistake(
        "pre-activation", error * z, "You used wx + b, but v multiplies h, which is 0.", when=z < 0
    )
    sheet.mistake("used-x", error * x, "You multiplied ∂L/∂y by x. The input to v is h.")

    sheet.number("dw", "∂L/∂w", dw, follow=(lambda dy: dy * v * x) if active else None)
    sheet.mistake(
        "through-inactive",
        error * v * x,
        "The unit is inactive, so its slope is 0 and no gradient reaches w.",
        when=not active,
    )
    sheet.mistake(
        "dropped-v", error * x, "You left out v. The gradient passes through y = vh.", when=active
    )
    sheet.mistake(
        "dropped-x", error * v, "That is ∂L/∂b. Multiply it by x to get ∂L/∂w.", when=active
    )

    sheet.step("Run the forward pass, then multiply the local slopes from the loss backwards.")
    sheet.step("h", fill("max(0, {}*{} + {})", w, x, b), h)
    sheet.step("∂L/∂y = vh - t", fill("{}*{} - {}", v, h, target), error)
    sheet.step("∂L/∂v = ∂L/∂y·h", fill("{}*{}", error, h), dv)
    sheet.step(f"The unit is {'active' if active else 'inactive'}, so its slope is {slope}.")
    sheet.step("∂L/∂w = ∂L/∂y·v·slope·x", fill("{}*{}*{}*{}", error, v, slope, x), dw)
