import numpy as np

from quizzer.generators.kit import Dice, Distribution, Givens, Matrix, Sheet, fill, require

_TOKENS = "ABC"


def draw(rng: Dice) -> Givens:
    first = rng.shuffled(
        rng.choice(((0.5, 0.4, 0.1), (0.5, 0.3, 0.2), (0.45, 0.4, 0.15), (0.4, 0.35, 0.25)))
    )
    second = [rng.distribution(3, step=0.1) for _ in _TOKENS]
    if rng.chance(0.6):
        # Greedy decoding tends to lose when the likeliest token has the flattest continuation.
        flattest = min(second, key=max)
        second.remove(flattest)
        second.insert(first.index(max(first)), flattest)
    return {"first": first, "second": second}


def solve(sheet: Sheet, first: Distribution, second: Matrix) -> None:
    require(
        len(first) == 3 and second.shape == (3, 3),
        "Give three probabilities in first, and three rows of three in second.",
    )
    require(
        bool((second >= 0).all()) and np.allclose(second.sum(axis=1), 1),
        "Each row of second must hold probabilities that sum to 1.",
    )
    require(len(set(first)) == 3, "Tied first tokens have no order. Give no ties in first.")
    leader, runner_up, pruned = np.argsort(-first)
    best_next = second.max(axis=1)
    paths = np.round(first * best_next, 12)
    greedy, rival = paths[leader], paths[runner_up]
    sheet.avoid(greedy == rival)

    sheet.say(
        sheet.scenario.setting,
        "It writes exactly two tokens, with no end token or length penalty.",
        "The last three columns give the second token's probability, given the first.",
    )
    sheet.table(
        ["First token", "Probability", *(f"Then {token}" for token in _TOKENS)],
        *([token, chance, *row] for token, chance, row in zip(_TOKENS, first, second, strict=True)),
    )

    sheet.number("greedy", "Probability of the sequence from greedy decoding", greedy)
    sheet.mistake(
        "added",
        first[leader] + best_next[leader],
        "Multiply the probabilities along a sequence. Only their logarithms add.",
    )

    sheet.number(
        "beam", "Probability of the best sequence from a beam of width 2", max(greedy, rival)
    )
    sheet.mistake(
        "greedy-again",
        greedy,
        "That is the greedy sequence. The beam also extends the second likeliest first token.",
        when=rival > greedy,
    )
    sheet.mistake(
        "ranked-by-last-step",
        rival,
        "That sequence has the likelier last step. Rank by the product of both steps.",
        when=rival < greedy and best_next[runner_up] > best_next[leader],
    )
    sheet.mistake(
        "last-step-only",
        max(best_next[leader], best_next[runner_up]),
        "That is the probability of the second token alone. Multiply by that of the first.",
    )

    sheet.step("Greedy decoding extends the likeliest token. This beam extends the top two.")
    sheet.step(f"The beam drops {_TOKENS[pruned]} after the first step.")
    for label, token in (("Greedy sequence", leader), ("Best from the runner-up", runner_up)):
        sheet.step(
            f"{label}, {_TOKENS[token]} then {_TOKENS[second[token].argmax()]}",
            fill("{}*{}", first[token], best_next[token]),
            paths[token],
        )
    sheet.step("Best in the beam", fill("max({}, {})", greedy, rival), max(greedy, rival))
