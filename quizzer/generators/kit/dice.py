"""The random generator that a skill's `draw` receives."""

import random
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from quizzer.generators.registry import Scenario

T = TypeVar("T")
Givens = dict[str, Any]


class Dice(random.Random):
    """`random.Random`, plus draws of round numbers. Both ends of every range are included."""

    scenario: Scenario

    def decimal(self, low: float, high: float, step: float = 0.1) -> float:
        return self.decimals(1, low, high, step)[0]

    def decimals(
        self,
        count: int,
        low: float,
        high: float,
        step: float = 0.1,
        *,
        distinct: bool = False,
        without: Iterable[float] = (),
    ) -> list[float]:
        pool = _grid(low, high, step, frozenset(without))
        return self.sample(pool, count) if distinct else self.choices(pool, k=count)

    def integers(
        self,
        count: int,
        low: int,
        high: int,
        *,
        distinct: bool = False,
        without: Iterable[int] = (),
    ) -> list[int]:
        values = self.decimals(count, low, high, 1, distinct=distinct, without=without)
        return [int(value) for value in values]

    def sign(self) -> int:
        return self.choice((-1, 1))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))

    def labels(self, count: int, classes: tuple[T, ...], *, least: int = 1) -> list[T]:
        """`count` labels in which each class occurs at least `least` times."""
        certain = list(classes) * least
        return self.shuffled(certain + self.choices(classes, k=count - len(certain)))

    def distribution(self, count: int, step: float = 0.05) -> list[float]:
        """Positive multiples of `step` that sum to 1."""
        whole = round(1 / step)
        cuts = [0, *sorted(self.sample(range(1, whole), count - 1)), whole]
        return [round((cuts[i + 1] - cuts[i]) * step, 10) for i in range(count)]


@lru_cache(maxsize=256, typed=True)
def _grid(low: float, high: float, step: float, barred: frozenset[float]) -> tuple[float, ...]:
    grid = (round(low + i * step, 10) for i in range(round((high - low) / step) + 1))
    return tuple(value for value in grid if value <= high and value not in barred)
