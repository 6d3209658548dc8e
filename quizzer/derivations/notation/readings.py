"""The ways in which an ambiguous line can be read, tried one after another."""

from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TypeVar

_Option = TypeVar("_Option")


class Reading:
    """One choice at each doubtful place. Where it has none yet, it takes the usual option."""

    def __init__(self, chosen: Mapping[Hashable, int] | None = None) -> None:
        self.chosen = chosen or {}
        self.doubts: dict[Hashable, int] = {}  # each place met, and its number of options

    def pick(self, place: Hashable, options: Sequence[_Option]) -> _Option:
        """The usual option comes first."""
        if len(options) == 1:
            return options[0]
        self.doubts.setdefault(place, len(options))
        return options[min(self.chosen.get(place, 0), len(options) - 1)]


def readings() -> Iterator[Reading]:
    """Yields the usual reading, and then those that differ from it in ever more places.

    Use each reading before asking for the next, since that is how the doubtful places are found.
    """
    waiting = deque([Reading()])
    while waiting:
        yield (reading := waiting.popleft())
        settled = dict(reading.chosen)
        for place, count in reading.doubts.items():
            if place not in settled:
                waiting += (Reading(settled | {place: other}) for other in range(1, count))
                settled[place] = 0
