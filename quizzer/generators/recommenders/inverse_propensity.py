from typing import Annotated

from quizzer.generators.kit import (
    Dice,
    Givens,
    Numbers,
    Probabilities,
    Sheet,
    Twist,
    Vector,
    fill,
    first_entry,
    mean_of,
    same_length,
    times,
)
from quizzer.maths import Array

Propensities = Annotated[Array, Numbers(1, above=0, most=1)]

TWIST = Twist(
    "the old policy was half as likely to take the first logged action",
    given="old",
    change=first_entry(times(0.5)),
    part="estimate",
)


def draw(rng: Dice) -> Givens:
    return {
        "rewards": [rng.randint(1, 5), *rng.shuffled([0, *rng.integers(2, 1, 5)])],
        "old": [rng.choice([0.1, 0.2, 0.4, 0.5]) for _ in range(4)],
        "new": rng.decimals(4, 0.1, 0.6),
    }


def solve(sheet: Sheet, rewards: Vector, old: Propensities, new: Probabilities) -> None:
    same_length(rewards=rewards, old=old, new=new)
    weights = new / old
    estimate = (weights * rewards).mean()
    sheet.avoid(estimate > rewards.max())  # IPS can do this, but it would look like a slip
    sheet.say(
        sheet.scenario.setting,
        "Each row has a reward, and each policy's probability of the action that the old policy "
        "took.",
        "Estimate the new policy's mean reward by inverse propensity scoring (IPS), with no "
        "clipping or self-normalisation.",
    )
    sheet.table(
        ["Visit", "Reward", "Old policy", "New policy"],
        *zip(range(1, len(old) + 1), rewards, old, new, strict=True),
    )

    sheet.vector("weights", "Importance weight of each visit, in order", weights)
    sheet.mistake(
        "inverted",
        old / new,
        "The ratio is upside down. Divide the new policy's probability by the old policy's.",
    )
    sheet.mistake(
        "no-new-policy",
        1 / old,
        "You used 1 over the old probability. Multiply by the new policy's probability too.",
    )

    sheet.number(
        "estimate",
        "IPS estimate of the mean reward",
        estimate,
        follow=lambda weights: (weights * rewards).mean(),
    )
    sheet.mistake(
        "self-normalised",
        weights @ rewards / weights.sum(),
        "You divided by the sum of the weights, which is self-normalised IPS. "
        "Divide by the number of visits.",
    )
    sheet.mistake(
        "unweighted",
        rewards.mean(),
        "That estimates the old policy's reward. Multiply each reward by its weight first.",
    )

    sheet.step("Weight each reward by new probability/old probability, and take the mean.")
    for i, weight in enumerate(weights):
        sheet.step(f"Weight {i + 1}", fill("{}/{}", new[i], old[i]), weight)
    sheet.step("Estimate", mean_of("{}*{}", weights, rewards), estimate)
