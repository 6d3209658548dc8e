"""What every sitting shares: ask, mark, record, and take it back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar

from quizzer import typeset
from quizzer.answers import Mark, mark
from quizzer.card import CardKind
from quizzer.collection import Collection
from quizzer.derivations import Whiteboard
from quizzer.problem import Problem
from quizzer.scheduling.events import Activity, Event, EventKind
from quizzer.scheduling.state import graded
from quizzer.store import Entry
from quizzer.study.asking import pose, pose_after, worked_example
from quizzer.study.glossary import Glossary
from quizzer.study.grading import grade_board, grade_marks, is_fluent, next_asked
from quizzer.study.queue import Queue
from quizzer.study.turn import Result, Turn, problem_detail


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
        self._sitting: str | None = None
        self._actions: list[_Action] = []

    @abstractmethod
    def _next_entry(self) -> Entry | None: ...

    @abstractmethod
    def _put_back(self, turn: Turn) -> None:
        """An undo has displaced this turn."""

    @property
    def remaining(self) -> int | None:
        """Cards still to answer, the present one included, if the sitting has an end."""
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
        """Anything that this activity adds to the summary: lines under headings."""
        return {}

    def advance(self) -> Turn | None:
        entry = self._next_entry()
        self.turn = self._turn_for(entry) if entry else None
        return self.turn

    def prepare_next(self) -> None:
        """Loads whatever the next card needs, NumPy above all, while this one is being read."""
        if entry := self._likely_next():
            card = entry.card
            is_term = card.kind is CardKind.TERM
            problem = self._glossary.recall(card) if is_term else pose(card, Random(0))
            typeset.plain(problem.prompt)

    def leave_example(self) -> None:
        self.current.example = None
        self.current.asked_at = self.collection.clock()

    def submit(self) -> Mark | None:
        """Marks and records what was typed, unless a part must be asked again: then its mark."""
        turn = self.current
        marks = mark(turn.problem, {p.id: turn.typed.get(p.id, "") for p in turn.problem.parts})
        if unclear := next((each for each in marks if each.verdict.asks_again), None):
            return unclear
        self._record_work(marks)
        return None

    def give_up(self) -> None:
        """A miss, though any parts already answered are marked."""
        marks = mark(self.current.problem, self.current.typed)
        self._record_work(tuple(each for each in marks if not each.verdict.asks_again))

    def leave_board(self) -> None:
        """Records the derivation as it stands, finished or not."""
        self._record_work()

    def rate(self, grade: int) -> None:
        self._record_answer(grade)

    def outlook(self, grade: int) -> str:
        """When the card would next be asked, after this grade."""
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
            if last.turn.board and last.turn.board.finished:
                last.turn.board = Whiteboard(last.turn.card.id)
        return True

    def _likely_next(self) -> Entry | None:
        return None

    @cached_property
    def _glossary(self) -> Glossary:
        return Glossary.of(self.collection.store)

    def _pose(self, entry: Entry) -> Problem:
        if entry.card.kind is CardKind.TERM:
            return self._glossary.recall(entry.card)
        history = self.collection.store.log.history(entry.card.id)
        return pose_after(entry.card, history, self.collection.rng)

    def _turn_for(self, entry: Entry) -> Turn:
        problem, collection = self._pose(entry), self.collection
        turn = Turn(entry.card, entry.state, problem, collection.today, collection.clock())
        if entry.card.kind is CardKind.SKILL and not entry.state.reviews:
            turn.example = worked_example(entry.card, problem, collection.rng)
        if entry.card.kind is CardKind.DERIVATION:
            turn.board = Whiteboard(entry.card.id)
        return turn

    def _seconds(self) -> float:
        return round(max(0.0, (self.collection.clock() - self.current.asked_at).total_seconds()), 1)

    def _set_aside(self, kind: EventKind) -> None:
        event, _ = self.collection.record(self.current.card.id, kind, activity=self.activity)
        self._actions.append(_Action(self.current, event))

    def _record_work(self, marks: tuple[Mark, ...] = ()) -> None:
        turn = self.current
        hinted = turn.hints > 0
        fluent = is_fluent(self._seconds(), turn.card.par_seconds, turn.state)
        if turn.board:
            grade = grade_board(turn.board, hinted=hinted, fluent=fluent)
        else:
            grade = grade_marks(marks, len(turn.problem.parts), hinted=hinted, fluent=fluent)
        self._record_answer(grade, marks)

    def _record_answer(self, grade: int, marks: tuple[Mark, ...] = ()) -> None:
        turn = self.current
        event, state = self.collection.record(
            turn.card.id,
            EventKind.ANSWER,
            activity=self.activity,
            grade=grade,
            seconds=self._seconds(),
            sitting=self._sitting,
            detail={} if turn.problem.self_graded else _detail(turn, marks),
        )
        turn.result = Result(event, grade, state, marks)
        self._actions.append(_Action(turn, event))


def _detail(turn: Turn, marks: tuple[Mark, ...]) -> dict[str, Any]:
    if turn.board:
        lines = [{"typed": line.typed, "verdict": line.verdict} for line in turn.board.lines]
        return {"hints": turn.hints, "lines": lines}
    return {"hints": turn.hints} | problem_detail(turn.problem, marks)
