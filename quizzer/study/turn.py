"""One card, from being shown to being graded."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from quizzer.answers import Mark, Verdict
from quizzer.card import Card
from quizzer.derivations import Whiteboard
from quizzer.figures import clock_time
from quizzer.problem import Problem, Step, Term
from quizzer.scheduling.events import Event
from quizzer.scheduling.state import State
from quizzer.store.finder import is_lapsing


@dataclass(frozen=True)
class Result:
    answer: Event
    grade: int  # the answer's own, unless overruled
    state: State
    marks: tuple[Mark, ...] = ()


@dataclass
class Turn:
    card: Card
    state: State
    problem: Problem
    day: date
    asked_at: datetime
    example: Problem | None = None  # to be read first, when the skill is new to the learner
    board: Whiteboard | None = None  # for a derivation
    typed: dict[str, str] = field(default_factory=dict)
    hints: int = 0
    result: Result | None = None

    @property
    def hint_steps(self) -> tuple[Step, ...]:
        return self.problem.steps[: self.hints]

    @property
    def standing(self) -> str:
        if self.example:
            return "worked example"
        if is_lapsing(self.state):
            return "keeps lapsing"
        if self.state.repeat_on == self.day:
            return "again"
        return "new" if self.state.is_new else ""

    @property
    def timing(self) -> str:
        taken = clock_time(self.result.answer.seconds or 0) if self.result else ""
        par = self.card.par_seconds
        return f"{taken} (par {clock_time(par)})" if par else taken

    @property
    def is_right(self) -> bool:
        marks = self.result.marks if self.result else ()
        return [mark.verdict for mark in marks] == [Verdict.RIGHT] * len(self.problem.parts)

    @property
    def confused_terms(self) -> list[Term]:
        """The term asked for and the one given instead, if that is what happened."""
        given = {mark.mistake for mark in self.result.marks} if self.result else set()
        terms = [term for part in self.problem.parts for term in part.terms]
        return next(([terms[0], term] for term in terms if term.id in given), [])

    def hint_at_board(self) -> str:
        assert self.board is not None
        self.hints += 1
        return self.board.hint()

    def take_hint(self) -> bool:
        """False when none is left. A last step with no arithmetic is the answer, not a hint."""
        steps = self.problem.steps
        available = len(steps) - bool(steps and steps[-1].expression is None)
        if self.hints >= available:
            return False
        self.hints += 1
        return True


def problem_detail(problem: Problem, marks: Iterable[Mark]) -> dict[str, Any]:
    """For the log: givens as well as the seed, since a later release may draw differently."""
    return {
        "seed": problem.seed,
        "givens": dict(problem.givens),
        "parts": [
            {"id": m.part_id, "typed": m.typed, "verdict": m.verdict, "mistake": m.mistake}
            for m in marks
        ],
    }
