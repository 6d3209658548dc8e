"""The daily review."""

from quizzer.collection import Collection
from quizzer.scheduling.events import Activity
from quizzer.store import Entry, Selection
from quizzer.study.queue import todays_queue
from quizzer.study.rounds import Round
from quizzer.study.turn import Turn


class Review(Round):
    activity = Activity.REVIEW
    title = "Review"

    def __init__(
        self,
        collection: Collection,
        selection: Selection | None = None,
        card_ids: list[str] | None = None,
    ) -> None:
        if card_ids is None:
            card_ids = [entry.card.id for entry in todays_queue(collection, selection).entries]
        super().__init__(collection, card_ids)

    def _owes_repeat(self, turn: Turn) -> bool:
        return turn.result is not None and turn.result.state.repeat_on is not None

    def _still_wanted(self, entry: Entry) -> bool:
        return entry.state.awaits_review(self.collection.today)
