from statistics import pstdev

from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    Sheet,
    ToldAs,
    Twist,
    Vector,
    at_least,
    figures,
    fill,
    mean_of,
    plus,
    require,
)

TWIST = Twist("every reward is 10 higher", given="rewards", change=plus(10), part="advantage")
TOLD_AS: ToldAs = {"index": lambda index: f"reply {index + 1}"}


def draw(rng: Dice) -> Givens:
    while True:
        rewards = rng.integers(4, 0, 10)
        if pstdev(rewards) in (1.5, 2, 2.5, 3, 4):
            return {"rewards": rewards, "index": rng.randrange(4)}


def solve(sheet: Sheet, rewards: Vector, index: Count = 0) -> None:
    at_least(2, rewards=rewards)
    require(index < len(rewards), "index counts from 0, so it must be below the number of rewards.")
    require(len(set(rewards)) > 1, "Equal rewards have no spread. Make at least one differ.")
    reward, mean, spread = rewards[index], rewards.mean(), rewards.std()
    advantage = (reward - mean) / spread
    sheet.say(
        sheet.scenario.setting,
        f"The replies to one prompt earn the rewards {figures(rewards, 7)}, in order.",
    )
    sheet.say(
        "GRPO standardises the rewards within the group.",
        "Use the population standard deviation, which divides by n, and add no ε.",
    )

    sheet.number("spread", "Standard deviation of the rewards", spread)
    sheet.mistake("sample", rewards.std(ddof=1), "That divides by n − 1. Divide by n here.")
    sheet.mistake("variance", spread**2, "That is the variance. Take its square root.")

    sheet.number(
        "advantage",
        f"Advantage of reply {index + 1}",
        advantage,
        follow=lambda spread: (reward - mean) / spread,
    )
    sheet.mistake(
        "divided-by-variance",
        (reward - mean) / spread**2,
        "That divides by the variance. Divide by the standard deviation.",
    )
    sheet.mistake(
        "no-baseline", reward / spread, "Subtract the group's mean first. It is the baseline."
    )

    sheet.step("An advantage is the reward minus the group's mean, in standard deviations.")
    sheet.step("Mean", mean_of("{}", rewards), mean)
    sheet.step("Standard deviation", f"sqrt({mean_of('{}**2', rewards - mean)})", spread)
    sheet.step("Advantage", fill("({} - {})/{}", reward, mean, spread), advantage)
