"""Today's share of the plan, and the sitting that works through it."""

from dataclasses import dataclass

from quizzer.collection import Collection
from quizzer.figures import counted
from quizzer.store import Entry
from quizzer.study.plan.inputs import items_of, terms_of
from quizzer.study.plan.planner import Day, Planner
from quizzer.study.queue import Queue
from quizzer.study.review import Review


@dataclass(frozen=True)
class Share:
    days_left: int
    day: Day

    @property
    def headline(self) -> str:
        day, when = self.day, how_soon(self.days_left)
        work = [counted(len(day.cards), "card")] * bool(day.cards) + ["a mock"] * bool(
            day.mock_minutes
        )
        if not work:
            return f"Interview {when}. Today's share is done."
        return f"Interview {when}. Today (g): {' and '.join(work)}, {day.minutes} min."


def how_soon(days: int) -> str:
    return f"in {counted(days, 'day')}" if days else "today"


def todays_share(collection: Collection) -> Share | None:
    if (terms := terms_of(collection)) is None:
        return None
    first_day = next(Planner(items_of(collection), terms).days())
    return Share((terms.interview - terms.today).days, first_day)


class PlannedReview(Review):
    """The plan's minutes take the place of the daily caps."""

    title = "Plan"

    def __init__(self, collection: Collection, day: Day) -> None:
        super().__init__(collection, card_ids=day.cards)
        self._extra = set(day.extra)

    def left_today(self, queue: Queue) -> int:
        share = todays_share(self.collection)
        return len(share.day.cards) if share else super().left_today(queue)

    def _still_wanted(self, entry: Entry) -> bool:
        untouched = entry.state.graded_on != self.collection.today and not entry.state.suspended
        return super()._still_wanted(entry) or (entry.card.id in self._extra and untouched)
