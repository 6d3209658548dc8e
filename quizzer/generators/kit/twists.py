"""An interviewer's follow-up: the same problem, with one given changed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from quizzer.generators.kit.dice import Givens
from quizzer.problem import Problem

Change = Callable[[Any], Any]


@dataclass(frozen=True)
class Twist:
    """A skill's module may define one, as `TWIST`."""

    words: str  # these follow "Now suppose"
    given: str
    change: Change  # takes and returns plain numbers and lists
    part: str  # the id of the part to ask again

    def follow_up(self, problem: Problem, solve: Callable[[Givens], Problem]) -> Problem:
        changed = solve({**problem.givens, self.given: self.change(problem.givens[self.given])})
        [part] = (part for part in changed.parts if part.id == self.part)
        return replace(
            changed,
            prompt=f"**Now suppose {self.words}.**\n\n{changed.prompt}",
            parts=(replace(part, follow_through=None),),
        )


def times(factor: float) -> Change:
    """Multiplies a number, or every entry of a list or matrix."""
    return _every_entry(lambda value: value * factor)


def plus(amount: float) -> Change:
    """Adds to a number, or to every entry of a list or matrix."""
    return _every_entry(lambda value: value + amount)


def first_entry(change: Change) -> Change:
    """Changes the first entry of a list and leaves the others alone."""
    return lambda values: [change(values[0]), *values[1:]]


def _every_entry(change: Change) -> Change:
    def changed(value: Any) -> Any:
        # Rounding keeps 0.1 × 3 from being printed as 0.30000000000000004.
        return list(map(changed, value)) if isinstance(value, list) else round(change(value), 10)

    return changed
