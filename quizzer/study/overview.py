"""Where the learner stands today."""

from dataclasses import dataclass

from quizzer.collection import Collection
from quizzer.figures import counted
from quizzer.study.drill_record import drill_is_due
from quizzer.study.plan.planner import Day
from quizzer.study.plan.today import Share, todays_share
from quizzer.study.queue import Queue, backlog_behind, todays_queue


@dataclass(frozen=True)
class Overview:
    queue: Queue
    backlog: int
    streak: int
    faults: list[str]
    reminders: dict[str, str]  # by activity
    share: Share | None

    @property
    def planned(self) -> Day | None:
        """While the plan has cards for today, they take the place of the queue."""
        return self.share.day if self.share and self.share.day.cards else None

    @property
    def figures(self) -> tuple[int, int, int, int]:
        """Due, new, minutes and the streak."""
        if day := self.planned:
            return len(day.due) + len(day.extra), len(day.new), day.minutes, self.streak
        return self.queue.due_count, len(self.queue.new), self.queue.minutes, self.streak

    @property
    def headline(self) -> str:
        if self.planned:
            return f"{counted(len(self.planned.cards), 'card')} to review today, by your plan."
        waiting, backlog = len(self.queue.entries), self.backlog
        today = f"{counted(waiting, 'card')} to review today." if waiting else "All done for today."
        return f"{today} A backlog of {backlog:,} waits past the daily cap." if backlog else today


def overview(collection: Collection) -> Overview:
    queue = todays_queue(collection)
    reminders = {}
    if drill_is_due(collection):
        reminders["Drill"] = "This week's glossary drill is still to do"
    if collection.store.key_values.get("mock"):
        reminders["Interview"] = "A mock is paused; carry on with it"
    return Overview(
        queue,
        backlog_behind(queue, collection),
        collection.store.log.streak(queue.day),
        collection.faults(),
        reminders,
        todays_share(collection),
    )
