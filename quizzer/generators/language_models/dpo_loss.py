import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    Positive,
    Sheet,
    Twist,
    Vector,
    figure,
    fill,
    require,
    times,
)
from quizzer.generators.kit.layers import curve, from_zero, markers
from quizzer.picture import Plot

TWIST = Twist("β is doubled", given="beta", change=times(2), part="margin")


def draw(rng: Dice) -> Givens:
    reference = rng.integers(2, -30, -10, distinct=True)
    shifts = rng.integers(2, -5, 5, distinct=True)
    return {
        "beta": rng.choice((0.1, 0.2, 0.25, 0.5)),
        "policy": [start + shift for start, shift in zip(reference, shifts, strict=True)],
        "reference": reference,
    }


def loss_at(margin: float) -> float:
    return float(np.logaddexp(0, -margin))


def loss_by_margin(margin: float) -> Plot:
    reach = max(3, abs(margin) + 1)
    across = (-reach, reach)
    layers = (
        curve(np.vectorize(loss_at), across, "−ln σ(m)"),
        markers(margin, loss_at(margin), "this pair"),
    )
    return Plot(
        layers, x_range=across, y_range=from_zero(loss_at(-reach)), x_label="m", y_label="loss"
    )


def solve(sheet: Sheet, beta: Positive, policy: Vector, reference: Vector) -> None:
    require(
        len(policy) == len(reference) == 2,
        "Give two numbers in each of policy and reference: the chosen reply's, then the other's.",
    )
    require(max(*policy, *reference) <= 0, "A log-probability must be at most 0.")
    chosen, rejected = beta * (policy - reference)
    margin = chosen - rejected
    sheet.say(
        sheet.scenario.setting,
        f"It uses DPO with β = {figure(beta, 7)}.",
        "These are natural log-probabilities, summed over the tokens of each reply.",
    )
    sheet.table(
        ["Model", "Chosen reply", "Rejected reply"], ["Policy", *policy], ["Reference", *reference]
    )
    sheet.say(
        "The margin m is the chosen reply's implicit reward minus the rejected reply's, "
        "including the factor β. Give the loss in nats; an expression will do."
    )

    sheet.number("margin", "Margin m", margin)
    sheet.mistake(
        "no-reference",
        beta * (policy[0] - policy[1]),
        "That ignores the reference. For each reply, take the policy minus the reference.",
    )
    sheet.mistake(
        "wrong-sign",
        -margin,
        "The sign is flipped. Take policy − reference, then chosen − rejected.",
    )
    sheet.mistake("no-beta", margin / beta, "That is the gap in log-ratios. Multiply it by β.")

    sheet.number("loss", "DPO loss for this pair", loss_at(margin), follow=loss_at)
    sheet.mistake(
        "swapped-replies", loss_at(-margin), "That is −ln σ(−m). The loss is ln(1 + exp(−m))."
    )
    sheet.mistake(
        "no-logarithm",
        np.exp(-loss_at(margin)),
        "That is σ(m). The loss is its negative logarithm.",
    )

    sheet.step("A reply's implicit reward is β times its log-probability ratio to the reference.")
    sheet.step("Chosen", fill("{}*({} - {})", beta, policy[0], reference[0]), chosen)
    sheet.step("Rejected", fill("{}*({} - {})", beta, policy[1], reference[1]), rejected)
    sheet.step("Margin", fill("{} - {}", chosen, rejected), margin)
    sheet.step("Loss, −ln σ(m)", fill("ln(1 + exp({}))", -margin), loss_at(margin))
    sheet.picture(loss_by_margin, margin)
