import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Number,
    Sheet,
    Vector,
    figure,
    figures,
    fill,
    require,
)


def draw(rng: Dice) -> Givens:
    values = rng.integers(5, *rng.scenario.span, distinct=True)
    beyond = max(values) + rng.randint(1, 6)
    return {
        "values": values,
        "x": beyond if rng.chance(0.25) else rng.choice(sorted(values)[1:-1]),
        "scaled": rng.decimal(0.1, 0.9, 0.05),
    }


def solve(sheet: Sheet, values: Vector, x: Number, scaled: Number | None = None) -> None:
    require(np.ptp(values), "The values have no spread. Give at least two different ones.")
    low, high = values.min(), values.max()
    width = high - low
    answer = (x - low) / width

    sheet.say(sheet.scenario.setting)
    sheet.say(f"The training values are {figures(values, 7)}.")
    sheet.say("A min-max scaler is fitted to these, with range 0 to 1. It does not clip.")
    sheet.step("The training minimum maps to 0 and the maximum to 1: (x - min)/(max - min).")
    sheet.step("Range", fill("{} - {}", high, low), width)

    sheet.number("min_max", f"Scaled value of {figure(x, 7)}", answer)
    sheet.mistake("over-maximum", x / high, "You only divided by max; use (x - min)/(max - min).")
    sheet.mistake("top-not-shifted", x / width, "Subtract the minimum from x before dividing.")
    sheet.mistake(
        "bottom-not-shifted", (x - low) / high, "You divided by the maximum; divide by max - min."
    )
    sheet.mistake(
        "clipped",
        np.clip(answer, 0, 1),
        "The scaler keeps its training range, so a value beyond it lands outside 0 to 1.",
        when=not low <= x <= high,
    )
    sheet.step("Scaled", fill("({} - {})/{}", x, low, width), answer)

    if scaled is not None:
        original = low + scaled * width
        sheet.avoid(np.isclose(scaled, answer))
        sheet.number("original", f"Which value scales to {figure(scaled, 7)}?", original)
        sheet.mistake("minimum-not-added", scaled * width, "Add the minimum back at the end.")
        sheet.mistake(
            "times-maximum", low + scaled * high, "You multiplied by the maximum; use max - min."
        )
        sheet.step("Backwards", fill("{} + {}*{}", low, scaled, width), original)
    sheet.step("The two extremes set the scale, so one outlier squeezes all the rest.")
