"""Fresh problems on a skill or a topic, for as long as the learner likes."""

from collections import deque
from collections.abc import Sequence
from itertools import count

from quizzer.card import CardKind
from quizzer.collection import Collection, resolve
from quizzer.collection.catalogue import catalogue
from quizzer.problem import Problem
from quizzer.scheduling.events import Activity
from quizzer.store import Entry
from quizzer.study.session import Session
from quizzer.study.turn import Turn


def skills_named(name: str) -> list[str]:
    """Finds the skill or derivation of that name, or else every skill of that topic."""
    cards = catalogue()
    skills = [card for card in cards.values() if card.kind is CardKind.SKILL]
    names = [*cards, *(card.topic for card in skills)]
    found = resolve("skill or topic", name, names, "`quizzer skills` lists them.")
    return [found] if found in cards else [card.id for card in skills if card.topic == found]


class Practice(Session):
    activity = Activity.PRACTICE
    title = "Practice"

    def __init__(
        self, collection: Collection, card_ids: Sequence[str], first_seed: int | None = None
    ) -> None:
        super().__init__(collection)
        self._rota = deque(card_ids)
        self._seeds = None if first_seed is None else count(first_seed)

    def skip(self) -> None:
        """This is not recorded, since it must not take the card out of today's review."""

    def suspend(self) -> None:
        super().suspend()
        self._rota.remove(self.current.card.id)

    def undo(self) -> bool:
        undone = super().undo()
        if undone and self.current.card.id not in self._rota:
            self._rota.append(self.current.card.id)
        return undone

    def _next_entry(self) -> Entry | None:
        if not self._rota:
            return None
        self._rota.rotate(-1)
        return self.collection.entry(self._rota[-1])

    def _put_back(self, turn: Turn) -> None:
        self._rota.rotate(1)

    def _pose(self, entry: Entry) -> Problem:
        if self._seeds:
            return self._poser.pose(entry.card, next(self._seeds))
        return super()._pose(entry)
