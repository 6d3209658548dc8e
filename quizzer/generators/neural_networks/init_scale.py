from math import sqrt
from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    OneOf,
    PositiveCount,
    Sheet,
    ToldAs,
    Twist,
    counted,
    fill,
    times,
)

Scheme = Annotated[str, OneOf("he", "glorot")]

TOLD_AS: ToldAs = {
    "fan_in": lambda fan_in: f"has {fan_in:,}",
    "fan_out": lambda fan_out: f"and {fan_out:,}",
}
TWIST = Twist("the layer has four times as many inputs", "fan_in", times(4), part="sd")


def draw(rng: Dice) -> Givens:
    scheme = rng.choice(["he", "glorot"])
    fan = 2 * rng.choice([4, 5, 8, 10, 16, 20, 25, 40, 50]) ** 2  # so that the root is exact
    fan_out = rng.choice([10, 12, 16, 20, 24, 30, 32, 40, 50, 64, 80, 100, 128, 200, 256, 300, 500])
    fan_in = fan if scheme == "he" else fan - fan_out
    return {"fan_in": fan_in, "fan_out": fan_out, "scheme": scheme}


def solve(sheet: Sheet, fan_in: PositiveCount, fan_out: PositiveCount, scheme: Scheme) -> None:
    he, glorot = sqrt(2 / fan_in), sqrt(2 / (fan_in + fan_out))
    sheet.say(
        sheet.scenario.setting,
        f"One dense layer has {counted(fan_in, 'input')} and {counted(fan_out, 'output')}.",
    )
    if scheme == "he":
        sd, other, rule, fan = he, glorot, "2/fan-in", str(fan_in)
        sheet.say("It uses He (Kaiming) initialisation for ReLU, in fan-in mode.")
    else:
        sd, other, rule, fan = glorot, he, "2/(fan-in + fan-out)", f"({fan_in} + {fan_out})"
        sheet.say("It uses Glorot (Xavier) initialisation, with a gain of 1.")
    sheet.say("The scheme's uniform version draws each weight from between -a and a.")

    sheet.number("sd", "Standard deviation of the weights", sd)
    sheet.mistake("variance", sd**2, "That is the variance. Take its square root.")
    sheet.mistake(
        "other-scheme",
        other,
        "You swapped the schemes. He uses the variance 2/fan-in, and "
        "Glorot uses 2/(fan-in + fan-out).",
        when=abs(he / glorot - 1) > 0.05,
    )
    sheet.mistake("no-two", sd / sqrt(2), f"You left out the 2. The variance is {rule}.")

    sheet.number("bound", "Bound a of the uniform version", sqrt(3) * sd, lambda sd: sqrt(3) * sd)
    sheet.mistake(
        "same-as-sd", sd, "That is the standard deviation. The bound is √3 times as large."
    )
    sheet.mistake("no-root", 3 * sd, "The variance is a²/3, so multiply by √3 and not by 3.")

    sheet.step(f"{scheme.title()} initialisation gives the weights the variance {rule}.")
    sheet.step("Standard deviation", f"sqrt(2/{fan})", sd)
    sheet.step("A uniform distribution between -a and a has the variance a²/3.")
    sheet.step("a", fill("sqrt(3)*{}", sd), sqrt(3) * sd)
