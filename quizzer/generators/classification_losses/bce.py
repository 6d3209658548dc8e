import numpy as np

from quizzer.generators.classification_losses.log_bases import name_wrong_bases
from quizzer.generators.kit import (
    Dice,
    Givens,
    Labels,
    Probabilities,
    Sheet,
    Twist,
    fill,
    first_entry,
    mean_of,
    require,
    same_length,
)
from quizzer.generators.pictures.losses import on_the_log_loss
from quizzer.maths.logistic import bce


def draw(rng: Dice) -> Givens:
    # Like a trained model, it gets most examples right. One is on the wrong side.
    on_truth = rng.decimals(rng.randint(2, 3), 0.55, 0.95, 0.05, distinct=True)
    on_truth = rng.shuffled([*on_truth, rng.decimal(0.1, 0.45, 0.05)])
    y = rng.labels(len(on_truth), (0, 1))
    p = [share if label else round(1 - share, 2) for label, share in zip(y, on_truth, strict=True)]
    return {"y": y, "p": p}


def solve(sheet: Sheet, y: Labels, p: Probabilities) -> None:
    same_length(y=y, p=p)
    loss = bce(y, p)
    require(
        np.isfinite(loss.mean),
        f"The loss is infinite: example {loss.losses.argmax() + 1} gives its true label "
        "probability 0. Move that p off 0 or 1.",
    )
    sheet.keep_tiny_values()
    sheet.say(sheet.scenario.setting)
    sheet.table([sheet.scenario.item, *range(1, len(y) + 1)], ["Label y", *y], ["p(y = 1)", *p])
    sheet.say("Use the natural log.")

    sheet.number("bce", "Mean binary cross-entropy", loss.mean)
    name_wrong_bases(sheet, loss.mean)
    sheet.mistake(
        "p-for-negatives",
        -np.log(p).mean(),
        "You used -ln p throughout; an example labelled 0 loses -ln(1 - p).",
    )
    sheet.mistake("summed", loss.losses.sum(), "That is the sum; divide by the number of examples.")
    sheet.mistake(
        "negatives-skipped",
        np.where(y == 1, loss.losses, 0).mean(),
        "You charged only the examples labelled 1; each one labelled 0 loses -ln(1 - p).",
    )
    sheet.mistake(
        "labels-swapped",
        bce(1 - y, p).mean,
        "You swapped the cases; label 1 loses -ln p and label 0 loses -ln(1 - p).",
    )
    sheet.mistake("lost-minus", -loss.mean, "That is the mean log-likelihood; change its sign.")

    sheet.step("Each example loses -ln of the probability given to its true label.")
    for i, lost in enumerate(loss.losses):
        working = fill("-ln({})" if y[i] else "-ln(1 - {})", repr(float(p[i])))
        sheet.step(f"{sheet.scenario.item} {i + 1}", working, lost)
    sheet.step("Mean", mean_of("{}", loss.losses), loss.mean)
    sheet.step("For scale, always answering 0.5 scores ln 2 = 0.6931.")
    sheet.picture(on_the_log_loss, y, p, loss.losses, [f"#{i + 1}" for i in range(len(y))])


TWIST = Twist(
    "the first label is flipped", given="y", change=first_entry(lambda y: 1 - y), part="bce"
)
