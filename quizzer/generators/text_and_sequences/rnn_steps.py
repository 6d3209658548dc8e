from quizzer.generators.kit import Dice, Givens, Number, Sheet, Twist, figure, fill, plus

TWIST = Twist("the initial state is larger by 2", given="h0", change=plus(2), part="h2")


def draw(rng: Dice) -> Givens:
    x1, x2 = rng.integers(2, -3, 4, without=[0])
    return {
        "w": rng.choice([-0.5, 0.5, 0.5, 1.5, 2]),
        "u": rng.choice([-2, -1, 1, 2, 3]),
        "b": rng.choice([-1, 1, 2]),
        "h0": rng.randint(1, 4),
        "x1": x1,
        "x2": x2,
    }


def solve(
    sheet: Sheet, w: Number, u: Number, b: Number, h0: Number, x1: Number, x2: Number
) -> None:
    def advance(state: float, x: float) -> float:
        return max(0, w * state + u * x + b)

    h1 = advance(h0, x1)
    h2 = advance(h1, x2)
    sheet.avoid(h2 == 0)
    sheet.say(
        sheet.scenario.setting,
        "It has one unit, whose new state is ReLU(w·h + u·x + b) for the old state h and input x.",
    )
    sheet.say(
        f"The parameters are w = {figure(w, 7)}, u = {figure(u, 7)} and b = {figure(b, 7)}.",
        f"The initial state is h₀ = {figure(h0, 7)}.",
        f"The inputs are x₁ = {figure(x1, 7)} and then x₂ = {figure(x2, 7)}.",
    )

    sheet.number("h1", "State h₁ after the first input", h1)
    sheet.mistake(
        "swapped-weights",
        max(0, u * h0 + w * x1 + b),
        "You swapped the weights. Here w multiplies the state, and u multiplies the input.",
    )
    before_relu = w * h0 + u * x1 + b
    sheet.mistake(
        "no-relu", before_relu, "The ReLU turns a negative sum into 0.", when=before_relu < 0
    )

    sheet.number("h2", "State h₂ after the second input", h2, follow=lambda h1: advance(h1, x2))
    sheet.mistake("restarted", advance(h0, x2), "You used h₀ again. The second step starts at h₁.")

    sheet.step("Use the same weights at each step, and feed each state into the next step.")
    sheet.step("h₁", fill("max(0, {}*{} + {}*{} + {})", w, h0, u, x1, b), h1)
    sheet.step("h₂", fill("max(0, {}*{} + {}*{} + {})", w, h1, u, x2, b), h2)
