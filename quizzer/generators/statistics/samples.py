"""Small samples that are kind to work with on paper."""

from quizzer.generators.kit import Dice


def with_whole_mean(rng: Dice, count: int, low: int, high: int) -> list[int]:
    """Distinct whole numbers whose mean is a whole number too."""
    while True:
        values = rng.integers(count, low, high, distinct=True)
        if sum(values) % count == 0:
            return values
