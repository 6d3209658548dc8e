"""How a skill declares a given that its prompt does not print as it stands.

The tests look for every given in what the learner sees. A module's `TOLD_AS` says what to look
for instead. Each entry is a function of the given, and of any other givens and the `scenario`
that it names. It returns the words, or the numbers, that must be there.
"""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class NotTold:
    """Marks a given that the learner does not need in order to answer."""

    reason: str


ToldAs = dict[str, Callable[..., object] | NotTold]
