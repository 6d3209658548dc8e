import numpy as np

from quizzer.generators.kit import Dice, Givens, Positive, Sheet, Vector, figure, fill, require
from quizzer.maths.logistic import sigmoid


def draw(rng: Dice) -> Givens:
    second = rng.decimal(-1, 3)
    first = round(second + rng.decimal(0.4, 2.5), 1)
    return {"logits": [first, second], "target_ratio": rng.choice([15, 20, 25, 30, 40, 50, 200])}


def solve(sheet: Sheet, logits: Vector, target_ratio: Positive | None = None) -> None:
    require(len(logits) == 2, f"logits needs exactly 2 entries, not {len(logits)}.")
    sheet.keep_tiny_values()
    (a, b), (first, second) = logits, sheet.scenario.classes
    ratio = np.exp(a - b)
    sheet.say(
        sheet.scenario.setting,
        f"The logit of **{first}** is {figure(a)} and that of **{second}** is {figure(b)}.",
        "The other logits are not shown.",
    )

    sheet.number("ratio", f"The ratio p({first})/p({second})", ratio)
    sheet.mistake("logit-ratio", a / b, "You divided the logits; divide their exponentials.")
    sheet.mistake("gap", a - b, "That is the gap, which is the ratio's log; take exp of it.")
    sheet.mistake("inverted", 1 / ratio, f"That is upside down; put p({first}) on top.")
    sheet.mistake(
        "share", sigmoid(a - b), "That is the first class's share of the pair, not their ratio."
    )

    sheet.step("Softmax's sum cancels in a ratio, which leaves exp of the gap in logits.")
    sheet.step("Ratio", fill("exp({} - {})", a, b), ratio)
    if target_ratio is not None:
        gap = np.log(target_ratio)
        needed = b + gap
        prompt = f"Logit of {first} that would make the ratio {figure(target_ratio)}"
        sheet.number("needed", prompt, needed)
        sheet.mistake("gap-only", gap, f"That is the gap needed; add the logit of {second}.")
        sheet.mistake("log10", b + gap / np.log(10), "You used log base 10; use the natural log.")
        sheet.mistake(
            "scaled", b * target_ratio, "You multiplied the logit; add ln of the ratio to it."
        )
        sheet.step("Logit needed", fill("{} + ln({})", b, target_ratio), needed)
    sheet.step("Only gaps matter: adding one number to every logit changes nothing.")
