from quizzer.generators.classification_metrics import matrices
from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCount,
    Probability,
    Sheet,
    figure,
    fill,
    require,
)
from quizzer.maths.confusion import Confusion, f_beta


def draw(rng: Dice) -> Givens:
    total = rng.choice((200, 400, 500, 800, 1000, 2000))
    positives = round(total * rng.decimal(0.03, 0.15, 0.005))
    accuracy = 1 - positives / total + rng.sign() * rng.uniform(0.008, 0.025)
    return {"total": total, "positives": positives, "model_accuracy": round(accuracy, 2)}


def solve(
    sheet: Sheet, total: PositiveCount, positives: PositiveCount, model_accuracy: Probability
) -> None:
    require(positives < total, "positives must be less than total. Leave at least one negative.")
    never = Confusion(0, 0, positives, total - positives)
    always = Confusion(positives, total - positives, 0, 0)
    base_rate = always.precision
    beats = model_accuracy > never.accuracy
    sheet.avoid(abs(model_accuracy - never.accuracy) < 0.004)

    story = sheet.scenario
    sheet.say(
        f"Of {total:,} {story.cases}, {positives:,} are {story.positive}, the positive class.",
        f"{story.model} has an accuracy of {figure(model_accuracy, 7)} on them.",
    )
    sheet.say(
        "Compare it with two rules that ignore the input: always answer negative,",
        "and always answer positive. Give each metric as a number from 0 to 1.",
    )

    sheet.number("accuracy", "Accuracy of always answering negative", never.accuracy)
    sheet.mistake(
        "gave-error-rate", base_rate, "That is the rule's error rate; it gets every negative right."
    )
    sheet.mistake(
        "coin-flip", 0.5, "That is its balanced accuracy. Plain accuracy is the share of negatives."
    )
    sheet.yes_no(
        "beats",
        "Is the model more accurate than that rule?",
        beats,
        follow=lambda accuracy: model_accuracy > accuracy,
    )
    sheet.labels(["beat, better", "worse"])
    sheet.number(
        "f1",
        "F1 of always answering positive",
        always.f1,
        follow=lambda accuracy: f_beta(1 - accuracy, 1),
    )
    matrices.name_f1_slips(sheet, base_rate, 1)

    sheet.step("A rule with one answer is right on all of one class and none of the other.")
    sheet.step("Base rate, the share of positives", fill("{}/{}", positives, total), base_rate)
    sheet.step("Always negative, accuracy", fill("1 - {}", base_rate), never.accuracy)
    verdict = "beats" if beats else "does not beat"
    sheet.step(f"The model's {figure(model_accuracy, 7)} {verdict} this rule, whose recall is 0.")
    sheet.step("Always positive has recall 1, and the base rate as its precision.")
    sheet.step("Its F1, 2PR/(P + R)", fill("2*{}*1/({} + 1)", base_rate, base_rate), always.f1)
    sheet.step("Both rules have a balanced accuracy of 0.5, whatever the base rate.")
