import numpy as np

from quizzer.generators.classification_losses.log_bases import name_wrong_bases
from quizzer.generators.classification_losses.logits import check_class, class_names
from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    Sheet,
    ToldAs,
    Twist,
    Vector,
    figure,
    fill,
    plus,
    sum_of,
)
from quizzer.generators.kit.layers import bars
from quizzer.maths.softmax import softmax


def draw(rng: Dice) -> Givens:
    classes = rng.choice([3, 3, 4])
    logits = rng.decimals(classes, -2, 3, 0.5, distinct=True)
    return {"logits": logits, "true_index": rng.randrange(classes)}


def solve(sheet: Sheet, logits: Vector, true_index: Count) -> None:
    check_class(logits, true_index=true_index)
    sheet.keep_tiny_values()
    soft = softmax(logits)
    ce = soft.losses[true_index]
    sheet.avoid(ce < 0.15)  # the log of a rounded p so near 1 would miss the key
    names = class_names(sheet, logits)

    sheet.say(sheet.scenario.setting)
    sheet.table(["Class", *names], ["Logit z", *logits])
    sheet.say(f"The true class is **{names[true_index]}**. Use softmax and the natural log.")

    sheet.vector("probs", "Probabilities, in table order", soft.probs)
    sheet.labels(names)
    sheet.mistake(
        "raw-logits",
        logits / logits.sum(),
        "You normalised the logits themselves; take exp of each one first.",
        when=abs(logits.sum()) > 1e-9,
    )
    zeroed = np.where(logits == 0, 0, soft.exps)
    sheet.mistake(
        "exp-zero",
        zeroed / zeroed.sum(),
        "You took exp(0) as 0; it is 1, so that class gets a share too.",
        when=0 in logits,
    )
    sheet.mistake(
        "sigmoid",
        1 / (1 + np.exp(-logits)),
        "That is a sigmoid of each logit; softmax divides each exp(z) by their sum.",
    )
    sheet.mistake(
        "not-normalised",
        np.exp(logits),
        "Those are the exponentials; divide each by their sum so that they add up to 1.",
    )

    sheet.number("ce", "Cross-entropy loss", ce, follow=lambda probs: -np.log(probs[true_index]))
    sheet.mistake(
        "largest-probability",
        soft.losses.min(),
        "You used the largest probability; the loss uses the true class's.",
        when=logits[true_index] < logits.max(),
    )
    name_wrong_bases(sheet, ce)
    sheet.mistake(
        "divided-by-classes",
        ce / len(logits),
        "You divided by the number of classes; one example's loss is just -ln p(true class).",
    )
    sheet.mistake(
        "every-class",
        soft.losses.sum(),
        "You added -ln p over every class; only the true class counts.",
    )
    sheet.mistake(
        "lost-minus", -ce, "That is ln p; the loss is minus that, so it is never negative."
    )

    sheet.step("Take exp of each logit and divide by their sum. The loss is -ln p(true).")
    if soft.shift:
        sheet.step(f"Subtract {figure(soft.shift)} from every logit first; softmax is unchanged.")
    sheet.step("Sum", sum_of("exp({})", soft.shifted), soft.total)
    for name, z, p in zip(names, soft.shifted, soft.probs, strict=True):
        sheet.step(f"p({name})", fill("exp({})/{}", z, soft.total), p)
    p = soft.probs[true_index]
    if 1e-300 < p < 0.9:
        sheet.step("Loss", fill("-ln({})", p), ce)
    else:  # p has too few digits left to give its log
        gaps = np.delete(logits, logits.argmax()) - logits.max()
        log_total = f"ln(1 + {sum_of('exp({})', gaps)})"
        behind = logits.max() - logits[true_index]
        loss = fill("{} + {}", behind, log_total) if behind else log_total
        sheet.step("Loss, from the gaps to the top logit", loss, ce)
    labels = [f"{name} (true)" if i == true_index else name for i, name in enumerate(names)]
    sheet.picture(bars, "Softmax probabilities", labels, soft.probs, [true_index], full=1)


TWIST = Twist("10 is added to every logit", given="logits", change=plus(10), part="ce")


TOLD_AS: ToldAs = {
    "true_index": lambda true_index, scenario: f"is **{scenario.classes[true_index]}**"
}
