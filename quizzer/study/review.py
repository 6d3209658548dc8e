"""The daily review."""

from collections import deque

from quizzer.scheduling.events import Activity
from quizzer.store import Entry, Selection
from quizzer.study.collection import Collection
from quizzer.study.queue import todays_queue
from quizzer.study.session import Session
from quizzer.study.turn import Turn


class Review(Session):
    activity = Activity.REVIEW
    title = "Review"

    def __init__(self, collection: Collection, selection: Selection | None = None) -> None:
        super().__init__(collection)
        self.selection = selection
        self._waiting = deque(e.card.id for e in todays_queue(collection, selection).entries)

    @property
    def remaining(self) -> int:
        turn = self.turn
        still_open = turn is not None and (turn.result is None or self._owes_repeat(turn))
        return len(self._waiting) + still_open

    def undo(self) -> bool:
        undone = super().undo()
        if undone and self.current.card.id in self._waiting:
            self._waiting.remove(self.current.card.id)  # the repeat that its answer had earned
        return undone

    def _next_entry(self) -> Entry | None:
        if self.turn and self._owes_repeat(self.turn):
            self._waiting.append(self.turn.card.id)
        while self._waiting:
            # Looked up afresh: another window may have dealt with it, or the day may have turned.
            entry = self.collection.store.cards.get(self._waiting.popleft())
            if entry and entry.state.awaits_review(self.collection.today):
                return entry
        return None

    def _put_back(self, turn: Turn) -> None:
        self._waiting.appendleft(turn.card.id)

    def _owes_repeat(self, turn: Turn) -> bool:
        return turn.result is not None and turn.result.state.repeat_on is not None
