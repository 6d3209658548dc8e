from quizzer.generators.kit import (
    Count,
    Dice,
    Givens,
    Number,
    Probability,
    Sheet,
    ToldAs,
    Twist,
    Vector,
    figure,
    figures,
    fill,
    require,
    times,
)

TWIST = Twist("the discount factor is halved", given="gamma", change=times(0.5), part="target")
TOLD_AS: ToldAs = {"next_action": lambda next_action: f"action {next_action + 1}"}


def draw(rng: Dice) -> Givens:
    return {
        "q": rng.randint(1, 9),
        "reward": rng.randint(-3, 5),
        "next_values": rng.integers(3, 1, 10, distinct=True),
        "next_action": rng.randrange(3),
        "gamma": rng.choice((0.5, 0.8, 0.9)),
        "alpha": rng.choice((0.1, 0.2, 0.5)),
    }


def solve(
    sheet: Sheet,
    q: Number,
    reward: Number,
    next_values: Vector,
    gamma: Probability,
    alpha: Probability,
    next_action: Count = 0,
) -> None:
    require(
        next_action < len(next_values),
        "next_action counts from 0, so it must be below the number of next_values.",
    )
    best, taken = next_values.max(), next_values[next_action]
    target = reward + gamma * best

    def moved_towards(target: float) -> float:
        return q + alpha * (target - q)

    sheet.avoid(abs(target - q) < 0.1)
    sheet.say(
        sheet.scenario.setting,
        f"It takes an action whose Q-value is {figure(q, 7)}, gets the reward "
        f"{figure(reward, 7)}, and reaches a new state that is not terminal.",
        f"The actions there have the Q-values {figures(next_values, 7)}, in order, "
        f"and it goes on to take action {next_action + 1}.",
    )
    sheet.say(
        f"It uses tabular Q-learning, with the discount factor γ = {figure(gamma, 7)} "
        f"and the learning rate α = {figure(alpha, 7)}."
    )

    sheet.number("target", "Temporal-difference target", target)
    sheet.mistake(
        "sarsa",
        reward + gamma * taken,
        "That is SARSA's target. Q-learning uses the best next action, whichever one is taken.",
        when=taken < best,
    )
    sheet.mistake("no-discount", reward + best, "Multiply the next state's value by γ.")

    sheet.number(
        "updated",
        "Updated Q-value of the action that earned the reward",
        moved_towards(target),
        follow=moved_towards,
    )
    sheet.mistake(
        "adds-target",
        q + alpha * target,
        "The step is α times the error. Subtract the old Q-value from the target first.",
    )

    sheet.step("Q-learning moves Q towards the reward plus γ times the best next Q-value.")
    sheet.step("Target", fill("{} + {}*{}", reward, gamma, best), target)
    sheet.step("Updated Q", fill("{} + {}*({} - {})", q, alpha, target, q), moved_towards(target))
