from string import ascii_uppercase

import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCounts,
    Probabilities,
    Probability,
    Sheet,
    at_least,
    figure,
    fill,
    require,
    same_length,
)
from quizzer.generators.kit.layers import paired_bars
from quizzer.maths import Array


def draw(rng: Dice) -> Givens:
    if rng.chance(0.6):
        return {
            "means": rng.decimals(3, 0.1, 0.9, distinct=True),
            "pulls": rng.sample([4, 9, 16, 25, 100], 3),
        }
    arms = rng.choice([3, 4])
    return {
        "means": rng.decimals(arms, 0.1, 0.9, distinct=True),
        "pulls": [10 * tens for tens in rng.integers(arms, 1, 6)],
        "epsilon": rng.choice([0.06, 0.12, 0.15, 0.3] if arms == 3 else [0.08, 0.1, 0.2, 0.4]),
    }


def solve(
    sheet: Sheet, means: Probabilities, pulls: PositiveCounts, epsilon: Probability | None = None
) -> None:
    """The policy is ε-greedy if epsilon is given, and otherwise UCB1."""
    same_length(means=means, pulls=pulls)
    at_least(2, means=means)
    require(len(means) <= 26, "There are too many arms to name. Give at most 26.")
    names = list(ascii_uppercase[: len(means)])
    if epsilon is None:
        _ask_ucb(sheet, names, means, pulls)
    else:
        _ask_epsilon_greedy(sheet, names, means, epsilon)
    sheet.table(["Arm", "Mean reward", "Pulls"], *zip(names, means, pulls, strict=True))


def _ask_ucb(sheet: Sheet, names: list[str], means: Array, pulls: Array) -> None:
    total = pulls.sum()
    scale = np.sqrt(2 * np.log(total))
    indices = means + scale / np.sqrt(pulls)
    chosen = _leader(indices)
    sheet.avoid(indices[chosen] - np.sort(indices)[-2] < 0.03)
    sheet.say(
        sheet.scenario.setting,
        "The policy is UCB1, whose bonus is √(2·ln(t)/n) for an arm with n of the t pulls so far.",
        f"Here √(2·ln t) ≈ {figure(scale, 4)}.",
    )

    sheet.vector("indices", "UCB1 index of each arm, in order", indices)
    sheet.labels(names)
    sheet.mistake("bonus-only", indices - means, "Those are the bonuses. Add each arm's mean.")
    sheet.mistake(
        "no-root",
        means + scale**2 / pulls,
        "You left out the square root. The bonus is √(2·ln(t)/n).",
    )
    sheet.mistake(
        "pulls-outside-root",
        means + scale / pulls,
        "You divided by n. It is under the square root, so divide by √n.",
    )

    sheet.choice(
        "arm",
        "Which arm is pulled next?",
        names[chosen],
        names,
        follow=lambda indices: names[indices.argmax()],
    )
    sheet.mistake(
        "greedy",
        names[means.argmax()],
        "That arm has the highest mean. UCB1 pulls the arm with the highest mean plus bonus.",
        when=means.argmax() != chosen,
    )

    sheet.step("An arm's index is its mean plus its bonus, and the highest index is pulled.")
    for name, mean, count, index in zip(names, means, pulls, indices, strict=True):
        sheet.step(f"Index of {name}", fill("{} + sqrt(2*ln({})/{})", mean, total, count), index)
    sheet.step(f"Arm {names[chosen]} is pulled next.")
    sheet.picture(paired_bars, "Means and UCB1 indices", names, {"mean": means, "index": indices})


def _ask_epsilon_greedy(sheet: Sheet, names: list[str], means: Array, epsilon: float) -> None:
    arms, best = len(names), names[_leader(means)]
    other = next(name for name in names if name != best)
    share = epsilon / arms
    sheet.say(
        sheet.scenario.setting,
        f"The policy is ε-greedy, with ε = {figure(epsilon, 7)}.",
        "When it explores, it chooses uniformly from all the arms.",
    )

    sheet.number("other", f"Probability that arm {other} is pulled next", share)
    sheet.mistake(
        "best-excluded",
        epsilon / (arms - 1),
        "You shared ε among the other arms only. Exploring may pick the best arm too.",
    )

    sheet.number(
        "best",
        f"Probability that arm {best} is pulled next",
        1 - epsilon + share,
        follow=lambda other: 1 - epsilon + other,
    )
    sheet.mistake(
        "exploit-only",
        1 - epsilon,
        "That is the probability of exploiting. Add the arm's share of the exploration.",
    )

    sheet.step("Each of K arms gets ε/K, and the arm with the highest mean also gets 1 − ε.")
    sheet.step(f"Arm {other}", fill("{}/{}", epsilon, arms), share)
    sheet.step(f"Arm {best}", fill("1 - {} + {}/{}", epsilon, epsilon, arms), 1 - epsilon + share)


def _leader(scores: Array) -> int:
    require(
        not np.isclose(*np.sort(scores)[-2:]),
        "Two arms tie for first place. Change one of their means.",
    )
    return int(scores.argmax())
