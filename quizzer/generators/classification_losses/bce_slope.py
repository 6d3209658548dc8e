from quizzer.generators.kit import Dice, Givens, Label, Number, Sheet, Twist, figure, fill
from quizzer.generators.pictures.losses import on_the_sigmoid
from quizzer.maths.logistic import bce_slope, sigmoid


def draw(rng: Dice) -> Givens:
    # Past 2, too few figures of a rounded p would survive in p - 1.
    return {"z": rng.sign() * rng.decimal(0.2, 2, 0.05), "y": rng.randint(0, 1)}


def solve(sheet: Sheet, z: Number, y: Label) -> None:
    sheet.keep_tiny_values()
    p, slope = sigmoid(z), bce_slope(z, y)
    sheet.say(
        sheet.scenario.setting,
        f"One example has logit z = {figure(z)} and label y = {y}.",
        "A sigmoid turns z into p, and the loss L is that example's binary",
        "cross-entropy, with the natural log.",
    )

    sheet.number("p", "Predicted probability p that y = 1", p)
    sheet.mistake("lost-minus", sigmoid(-z), "That is 1 - p; the sigmoid is 1/(1 + exp(-z)).")

    sheet.number(
        "slope", "Derivative of the loss with respect to the logit, ∂L/∂z", slope, lambda p: p - y
    )
    sheet.mistake("reversed", -slope, "That is y - p, the way downhill; the derivative is p - y.")
    sheet.mistake(
        "by-probability",
        -1 / p if y else 1 / (1 - p),
        "That is ∂L/∂p; multiply by the sigmoid's slope p(1 - p) to reach z.",
    )
    sheet.mistake(
        "sigmoid-slope-kept",
        slope * p * (1 - p),
        "You kept a factor p(1 - p); it cancels against ∂L/∂p, leaving p - y.",
    )
    sheet.mistake("logit-for-p", z - y, "That is z - y; put z through the sigmoid first.")

    sheet.step("The sigmoid's slope p(1 - p) cancels in the chain rule: ∂L/∂z = p - y.")
    sheet.step("p", fill("1/(1 + exp({}))", -z), p)
    if y and p > 0.99:  # p has too few digits left to subtract from 1
        sheet.step("∂L/∂z = -(1 - p)", fill("-1/(1 + exp({}))", z), slope)
    else:
        sheet.step("∂L/∂z", fill("{} - {}", p, y), slope)
    sheet.step(f"Descent {'raises' if y else 'lowers'} z, and harder the further p is from y.")
    sheet.picture(on_the_sigmoid, [z], [f"p = {figure(p)}"], label=y)


TWIST = Twist("the label is flipped", given="y", change=lambda y: 1 - y, part="slope")
