"""Shares the work out over the days. Pure: it supposes that every planned answer is a pass."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from quizzer.scheduling import sm2
from quizzer.scheduling.events import Activity
from quizzer.scheduling.recall import Memory, gain, recall, reviewed
from quizzer.scheduling.state import State, graded

RECALL_FLOOR = 0.7
_LEAST_GAIN = 0.005
_EXTRA_PRACTICE_DAYS = 14
# Unseen material is spread over this share of the days, if that is time enough.
_EARLY_SHARE = 0.6
_FIRST_TIME = 1.5
_DAYS_A_SIBLING = 2


@dataclass
class Item:
    id: str
    topic: str
    seconds: float
    state: State = field(default_factory=State)
    memory: Memory | None = None
    family: str = ""
    prerequisites: tuple[str, ...] = ()


@dataclass
class Day:
    day: date
    mock_minutes: int = 0
    due: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)
    postponed: int = 0  # due, but with no time for them
    seconds: float = 0.0

    @property
    def cards(self) -> list[str]:
        return self.due + self.new + self.extra

    @property
    def minutes(self) -> int:
        return math.ceil(self.seconds / 60) + self.mock_minutes


@dataclass(frozen=True)
class Terms:
    today: date
    interview: date
    minutes: int
    seconds_spent_today: float = 0.0
    mocks: Mapping[date, int] = field(default_factory=dict)  # minutes, by day

    @property
    def days(self) -> list[date]:
        """Up to the eve of the interview, or the day itself once it has come."""
        count = max(1, (self.interview - self.today).days)
        return [self.today + timedelta(days=ahead) for ahead in range(count)]

    def room(self, day: date) -> float:
        spent = self.seconds_spent_today if day == self.today else 0
        return (self.minutes - self.mocks.get(day, 0)) * 60 - spent


class Planner:
    """Once `days` has run out, `items` are as they would be on the day."""

    def __init__(self, items: Sequence[Item], terms: Terms) -> None:
        self.items = [replace(item) for item in items]
        self._terms = terms
        self._days = terms.days
        self._booked: Counter[date] = Counter()  # seconds of reviews already in view
        self._families: set[str] = set()
        for item in self.items:
            self._book(item, 1)

    def days(self, *, extras: bool = True) -> Iterator[Day]:
        for index, day in enumerate(self._days):
            plan = Day(day, self._terms.mocks.get(day, 0))
            self._families = {item.family for item in self.items if item.state.graded_on == day}
            self._add_due(plan)
            if day < self._terms.interview:
                self._add_new(plan, index)
            if extras and (self._terms.interview - day).days <= _EXTRA_PRACTICE_DAYS:
                self._add_extra(plan)
            yield plan

    def _add_due(self, plan: Day) -> None:
        day = plan.day
        owed = [i for i in self.items if i.state.is_due(day) or i.state.repeat_on == day]
        for item in sorted(owed, key=lambda item: item.state.lateness(day), reverse=True):
            if item.state.repeat_on == day:
                self._families.discard(item.family)
            if not self._must_wait(item, day):
                plan.postponed += not self._take(item, plan, plan.due, item.seconds)

    def _add_new(self, plan: Day, index: int) -> None:
        unseen = {item.id: item for item in self.items if item.state.is_new}
        done = sum(item.seconds for item in self.items if item.state.started_on == plan.day)
        early_days_left = max(1, math.ceil(_EARLY_SHARE * len(self._days)) - index)
        quota = (sum(item.seconds for item in unseen.values()) + done) / early_days_left - done
        siblings = Counter(item.family for item in unseen.values() if item.family)
        for item in list(unseen.values()):
            # Each sibling needs a day of its own to start, and more for its reviews.
            if quota <= 0 and _DAYS_A_SIBLING * siblings[item.family] < len(self._days) - index:
                continue
            ready = unseen.keys().isdisjoint(item.prerequisites) and self._can_follow_up(item, plan)
            if ready and self._take(item, plan, plan.new, item.seconds * _FIRST_TIME):
                quota -= item.seconds
                del unseen[item.id]

    def _add_extra(self, plan: Day) -> None:
        """The most recall gained a second first, after any card that would fall below the floor."""
        day, interview = plan.day, max(self._terms.interview, plan.day + timedelta(days=1))
        ranked = []
        for item in self.items:
            state = item.state
            # A card with a review still to come gains next to nothing.
            if state.due and state.due > self._days[-1] and state.graded_on != day:
                worth = gain(item.memory, day, interview)
                if worth >= _LEAST_GAIN:
                    below_floor = recall(item.memory, interview) < RECALL_FLOOR
                    ranked.append((below_floor, worth / item.seconds, item))
        for _, _, item in sorted(ranked, key=lambda rank: rank[:2], reverse=True):
            self._take(item, plan, plan.extra, item.seconds)

    def _must_wait(self, item: Item, day: date) -> bool:
        return item.state.skipped_on == day or bool(item.family and item.family in self._families)

    def _take(self, item: Item, plan: Day, into: list[str], seconds: float) -> bool:
        if self._must_wait(item, plan.day) or plan.seconds + seconds > self._terms.room(plan.day):
            return False
        into.append(item.id)
        plan.seconds += seconds
        self._families.add(item.family)
        self._book(item, -1)
        item.state = graded(item.state, sm2.GOOD, plan.day, Activity.REVIEW)
        item.memory = reviewed(item.memory, sm2.GOOD, plan.day)
        self._book(item, 1)
        return True

    def _can_follow_up(self, item: Item, plan: Day) -> bool:
        """Whether, if started now, its reviews would fit as well."""
        if plan.seconds + item.seconds > self._terms.room(plan.day):
            return False
        started = graded(item.state, sm2.GOOD, plan.day, Activity.REVIEW)
        return all(self._spare_from(day) >= item.seconds for day in self._review_days(started))

    def _spare_from(self, day: date) -> float:
        """A review may slip a day, as past a mock."""
        pair = (day, day + timedelta(days=1)) if day < self._days[-1] else (day,)
        spare = sum(self._terms.room(each) - self._booked[each] for each in pair)
        eve = day - timedelta(days=1)
        slipped_in = self._booked[eve] - self._terms.room(eve) if eve > self._days[0] else 0
        return spare - max(0, slipped_in)

    def _book(self, item: Item, sign: int) -> None:
        for day in self._review_days(item.state):
            self._booked[day] += sign * math.ceil(item.seconds)

    def _review_days(self, state: State) -> Iterator[date]:
        while state.due and (day := max(state.due, self._days[0])) <= self._days[-1]:
            yield day
            state = graded(replace(state, graded_on=None), sm2.GOOD, day, Activity.REVIEW)
