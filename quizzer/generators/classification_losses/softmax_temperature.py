import numpy as np

from quizzer.generators.classification_losses.logits import check_class, class_names
from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    Positive,
    Sheet,
    ToldAs,
    Vector,
    figure,
    figures,
    fill,
    sum_of,
)
from quizzer.generators.kit.layers import paired_bars
from quizzer.maths.softmax import softmax

SHAPES = SHARPER, FLATTER, UNCHANGED = "sharper", "flatter", "unchanged"


def draw(rng: Dice) -> Givens:
    temperature = rng.choice([0.25, 0.4, 0.5, 2, 2.5, 4])
    scaled = rng.decimals(3, -1, 2, 0.5 if temperature < 1 else 0.2, distinct=True)
    logits = [round(z * temperature, 3) for z in scaled]
    return {"logits": logits, "temperature": temperature, "index": rng.randrange(3)}


def solve(sheet: Sheet, logits: Vector, temperature: Positive, index: Count = 0) -> None:
    check_class(logits, index=index)
    sheet.keep_tiny_values()
    soft = softmax(logits / temperature)
    untempered = softmax(logits).probs
    p, plain = soft.probs[index], untempered[index]
    names = class_names(sheet, logits)

    sheet.say(sheet.scenario.setting)
    sheet.table(["Class", *names], ["Logit z", *logits])
    sheet.say(f"Softmax is applied at temperature T = {figure(temperature)}.")

    sheet.number("probability", f"Probability of {names[index]}", p)
    sheet.mistake(
        "multiplied",
        softmax(logits * temperature).probs[index],
        "You multiplied the logits by T; divide them by it.",
    )
    sheet.mistake("ignored", plain, "That is softmax at T = 1; divide each logit by T first.")
    sheet.mistake(
        "divided-afterwards",
        plain / temperature,
        "You divided the probability by T; divide the logits, before the softmax.",
    )

    moves = temperature != 1 and np.ptp(logits) > 0
    shape = (SHARPER if temperature < 1 else FLATTER) if moves else UNCHANGED
    sheet.choice("shape", "Compared with T = 1, the distribution is", shape, SHAPES)
    sheet.mistake(
        "backwards",
        FLATTER if shape == SHARPER else SHARPER,
        "T below 1 widens the gaps between logits, and T above 1 narrows them.",
        when=moves,
    )

    sheet.step("Divide every logit by T, then take softmax as usual.")
    sheet.step(f"z/T is {figures(logits / temperature)}.")
    if soft.shift:
        sheet.step(f"Subtract {figure(soft.shift)} from each first; softmax is unchanged.")
    sheet.step("Sum", sum_of("exp({})", soft.shifted), soft.total)
    sheet.step(f"p({names[index]})", fill("exp({})/{}", soft.shifted[index], soft.total), p)
    gaps = {SHARPER: "widen", FLATTER: "narrow", UNCHANGED: "stay as they were"}[shape]
    sheet.step(f"The gaps between logits {gaps}, so the distribution is {shape}.")
    sheet.step("No temperature changes the order of the classes.")
    if temperature != 1:
        series = {"T = 1": untempered, f"T = {figure(temperature)}": soft.probs}
        sheet.picture(paired_bars, "Softmax probabilities", names, series, full=1)


TOLD_AS: ToldAs = {"index": lambda index, scenario: f"Probability of {scenario.classes[index]}"}
