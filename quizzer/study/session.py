"""What every sitting shares: ask, mark, record, and take it back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

from quizzer import typeset
from quizzer.answers import Mark
from quizzer.collection import Collection
from quizzer.problem import Problem
from quizzer.scheduling.events import Activity, Event, EventKind
from quizzer.scheduling.state import graded
from quizzer.store import Entry
from quizzer.study.attempts import Poser, begin, has_fresh_numbers
from quizzer.study.grading import is_fluent, next_asked
from quizzer.study.queue import Queue
from quizzer.study.turn import Result, Turn


@dataclass(frozen=True)
class _Action:
    turn: Turn
    event: Event


class Session(ABC):
    """Each method that records something does so first: if it raises, nothing has changed."""

    activity: ClassVar[Activity]
    title: ClassVar[str]
    brisk: ClassVar[bool] = False  # a right answer goes straight on to the next card

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.turn: Turn | None = None
        self._poser = Poser(collection.store, collection.rng)
        self._sitting: str | None = None
        self._actions: list[_Action] = []

    @abstractmethod
    def _next_entry(self) -> Entry | None: ...

    @abstractmethod
    def _put_back(self, turn: Turn) -> None:
        """Returns a turn that an undo has displaced to the front of the queue."""

    @property
    def remaining(self) -> int | None:
        """Counts the cards still to answer, including this one, if the sitting has an end."""
        return None

    @property
    def answered(self) -> list[Turn]:
        return [each.turn for each in self._actions if each.event.kind is EventKind.ANSWER]

    @property
    def can_undo(self) -> bool:
        return bool(self._actions)

    @property
    def current(self) -> Turn:
        assert self.turn is not None
        return self.turn

    def left_today(self, queue: Queue) -> int:
        return len(queue.entries)

    def closing_notes(self) -> dict[str, list[str]]:
        """Returns the lines that this activity adds to the summary, under their headings."""
        return {}

    def advance(self) -> Turn | None:
        entry = self._next_entry()
        self.turn = self._turn_for(entry) if entry else None
        return self.turn

    def prepare_next(self) -> None:
        """Loads whatever the next card needs, NumPy above all, while this one is being read."""
        if entry := self._likely_next():
            typeset.plain(self._poser.pose(entry.card, seed=0).prompt)

    def leave_example(self) -> None:
        self.current.example = None
        self.current.asked_at = self.collection.clock()

    def submit(self) -> Mark | None:
        """Marks and records the work, or else returns the part that must be typed again."""
        if unclear := self.current.attempt.unclear_part():
            return unclear
        self.give_up()
        return None

    def give_up(self) -> None:
        """Marks and records the work as it stands, complete or not."""
        turn = self.current
        turn.attempt.finish()
        fluent = is_fluent(self._seconds(), turn.card.par_seconds, turn.state)
        self.rate(turn.attempt.grade(fluent=fluent))

    def rate(self, grade: int) -> None:
        turn = self.current
        event, state = self.collection.record(
            turn.card.id,
            EventKind.ANSWER,
            activity=self.activity,
            grade=grade,
            seconds=self._seconds(),
            sitting=self._sitting,
            detail=turn.attempt.detail(),
        )
        turn.result = Result(event, grade, state)
        self._actions.append(_Action(turn, event))

    def show_edited(self, entry: Entry) -> None:
        """Puts a card's new text in the turn, which keeps what was typed and any marks."""
        turn, card = self.current, entry.card
        if turn.result is None:
            turn.card, turn.state = card, entry.state
        elif card.id == turn.card.id:  # else the answer given belongs to the old card
            turn.card = card
        if any(part.choices for part in turn.problem.parts):  # which keep their letters
            problem = replace(turn.problem, prompt=card.front)
        else:
            problem = self._poser.pose(card, turn.problem.seed)
        attempt = begin(card, problem)
        if type(attempt) is type(turn.attempt):
            turn.attempt.problem = problem
        elif turn.result is None:
            turn.attempt = attempt

    def outlook(self, grade: int) -> str:
        """Says when the card would next be asked, after this grade."""
        today = self.collection.today
        return next_asked(graded(self.current.state, grade, today, self.activity), today)

    def overrule(self, grade: int) -> None:
        turn = self.current
        assert turn.result is not None
        _, state = self.collection.record(
            turn.card.id, EventKind.OVERRULE, target=turn.result.answer.id, grade=grade
        )
        turn.result = replace(turn.result, grade=grade, state=state)

    def skip(self) -> None:
        self._set_aside(EventKind.SKIP)

    def suspend(self) -> None:
        self._set_aside(EventKind.SUSPEND)

    def undo(self) -> bool:
        """Takes back the last answer, skip or suspension, and returns to its card."""
        if not self._actions:
            return False
        last = self._actions[-1]
        self.collection.record(last.event.card_id, EventKind.UNDO, target=last.event.id)
        self._actions.pop()
        if self.turn and self.turn is not last.turn:
            self._put_back(self.turn)
        self.turn = last.turn
        if last.event.kind is EventKind.ANSWER:
            last.turn.result = None
            last.turn.attempt.reopen()
        return True

    def _likely_next(self) -> Entry | None:
        return None

    def _pose(self, entry: Entry) -> Problem:
        return self._poser.pose_after(entry.card, self.collection.store.log.history(entry.card.id))

    def _turn_for(self, entry: Entry) -> Turn:
        card, problem, collection = entry.card, self._pose(entry), self.collection
        turn = Turn(card, entry.state, begin(card, problem), collection.today, collection.clock())
        if has_fresh_numbers(card) and not entry.state.reviews:
            turn.example = self._poser.worked_example(card, problem)
        return turn

    def _seconds(self) -> float:
        return round(max(0.0, (self.collection.clock() - self.current.asked_at).total_seconds()), 1)

    def _set_aside(self, kind: EventKind) -> None:
        event, _ = self.collection.record(self.current.card.id, kind, activity=self.activity)
        self._actions.append(_Action(self.current, event))
