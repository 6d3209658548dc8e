import numpy as np

from quizzer.generators.kit import (
    Dice,
    Givens,
    PositiveCount,
    Sheet,
    counted,
    figure,
    fill,
    require,
)


def draw(rng: Dice) -> Givens:
    # The share is an exact power of a simple fraction, so its root can be found on paper.
    top, bottom, most_features = rng.choice(
        [(1, 2, 8), (1, 4, 4), (1, 5, 5), (2, 5, 5), (1, 10, 4), (3, 10, 4)]
    )
    d = rng.randint(3, most_features)
    scale = rng.choice([2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50])
    return {"n": scale * bottom**d, "k": scale * top**d, "d": d}


def solve(sheet: Sheet, n: PositiveCount, k: PositiveCount, d: PositiveCount) -> None:
    require(k <= n, "k is more than n. The box cannot hold more points than there are.")
    sheet.keep_tiny_values()
    share = k / n
    side = share ** (1 / d)

    sheet.say(
        sheet.scenario.setting,
        f"Take the {counted(n, 'point')} as uniform in the unit cube, with",
        f"{counted(d, 'feature')}. A box with equal sides, inside the cube, is to hold",
        f"{k:,} of them on average.",
    )

    sheet.number("share", "Share of the cube's volume that the box needs", share)
    sheet.mistake("inverted", n / k, "That is upside down; divide the box's points by all points.")

    sheet.number("side", "Side of the box", side, follow=lambda share: np.power(share, 1 / d))
    sheet.mistake("share", share, "That is the volume; the side is its d-th root.")
    sheet.mistake("square-root", share**0.5, "A square root suits 2 features; take the d-th root.")
    sheet.mistake("over-d", share / d, "You divided the volume by d; take its d-th root.")
    sheet.mistake(
        "one-neighbour",
        (1 / n) ** (1 / d),
        "That box holds one point on average; start from the share for all those wanted.",
    )

    sheet.step("A box's volume is its side to the power d, so take the d-th root.")
    sheet.step("Share", fill("{}/{}", k, n), share)
    sheet.step("Side", fill("{}**(1/{})", share, d), side)
    sheet.step(f"To hold {figure(100 * share)}% of the data it spans {side:.0%} of every axis.")
