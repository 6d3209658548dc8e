"""What the skills about a random count have in common."""

from collections.abc import Sequence
from math import comb

from quizzer.generators.kit.layers import bars, drawable
from quizzer.maths import Array
from quizzer.picture import Bars


def binomial_chance(n: int, p: float, k: int) -> float:
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def count_bars(chances: Array, asked: Sequence[int]) -> Bars:
    """Draws the probability of each count from 0, and picks out the counts that were asked for."""
    drawable(max(asked) < len(chances))
    labels = [f"X = {count}" for count in range(len(chances))]
    return bars("Probability of each count", labels, chances, asked)
