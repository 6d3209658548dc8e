import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Sheet,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    not_zero,
)


def _double_the_largest(weights: list[float]) -> list[float]:
    largest = max(weights, key=abs)
    return [2 * weight if weight == largest else weight for weight in weights]


TWIST = Twist(
    "the weight of largest magnitude is doubled",
    given="weights",
    change=_double_the_largest,
    part="code",
)


def draw(rng: Dice) -> Givens:
    scale = rng.choice((0.01, 0.02, 0.05, 0.1))
    steps = rng.randint(5, 60) + rng.choice((0.2, 0.4, 0.6, 0.7, 0.8))
    others = rng.shuffled([127, *rng.integers(2, 10, 110)])
    return {"weights": [round(rng.sign() * size * scale, 3) for size in (steps, *others)]}


def solve(sheet: Sheet, weights: Vector) -> None:
    not_zero(weights=weights)
    first, largest = weights[0], np.abs(weights).max()
    scale = largest / 127

    def code_for(scale: float) -> int:
        # The inner rounding keeps an exact tie from being decided by floating-point error.
        return int(np.clip(round(round(first / scale, 9)), -127, 127))

    code = code_for(scale)
    error = scale * code - first
    sheet.say(sheet.scenario.setting, f"One tensor holds the weights {figures(weights, 7)}.")
    sheet.say(
        "Quantise it symmetrically to integer codes from −127 to 127, with one scale: "
        "the smallest that covers every weight.",
        "A weight is restored as scale × code. Round to the nearest code, "
        "with ties going to the even one.",
    )

    sheet.number("scale", "Scale", scale)
    sheet.mistake(
        "over-255",
        largest / 255,
        "The codes cover both signs, so the largest magnitude maps to 127, not 255.",
    )
    sheet.mistake(
        "signed-maximum",
        weights.max() / 127,
        "That uses the largest signed value. Use the largest absolute value.",
        when=0 < weights.max() < largest,
    )

    sheet.integer("code", "Code of the first weight", code, follow=code_for)
    truncated = int(round(first / scale, 9))
    sheet.mistake(
        "truncated",
        truncated,
        "That drops the fractional part. Round to the nearest integer.",
        when=truncated != code,
    )

    sheet.number(
        "error",
        "Its error: restored value minus original",
        error,
        follow=lambda scale, code: scale * code - first,
    )
    sheet.mistake(
        "reversed",
        -error,
        "That is the original minus the restored value. Subtract the other way round.",
    )

    sheet.step("Map the largest magnitude to 127, then round each weight divided by the scale.")
    sheet.step("Scale", fill("{}/127", largest), scale)
    sheet.step("First weight over the scale", fill("{}/{}", first, scale), first / scale)
    sheet.step("Nearest code", str(code), code)
    sheet.step("Error", fill("{}*{} - {}", figure(scale, 10), code, first), error)
