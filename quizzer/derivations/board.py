"""One attempt at a derivation, a line at a time."""

import threading
import time
from dataclasses import dataclass, replace
from enum import StrEnum
from importlib import import_module
from typing import TYPE_CHECKING

from quizzer.answers import Preview
from quizzer.answers.tree import Number, UnreadableError
from quizzer.derivations.catalogue import find_derivation
from quizzer.derivations.checker.process import PROVER
from quizzer.derivations.hints import next_step
from quizzer.derivations.notation.display import show_statement
from quizzer.derivations.notation.statements import Chain, Statement
from quizzer.derivations.stages import Stage, Task

if TYPE_CHECKING:
    from quizzer.derivations.checker.checking import Check

_SOUGHT = {Task.DIFFERENTIATE: "the derivative", Task.LIMIT: "the limit"}
_UNDECIDED = "This could not be checked, so it does not count. Try it again, or simplify it."
_LONGEST_ECHO = 200


class LineVerdict(StrEnum):
    FOLLOWS = "follows"
    DOES_NOT_FOLLOW = "does-not-follow"
    UNREADABLE = "unreadable"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class CheckedLine:
    stage: int
    typed: str
    shown: str
    verdict: LineVerdict
    counterexample: str | None = None
    message: str = ""
    ends_stage: bool = False


class Whiteboard:
    """After the end, `stage_index` stays on the last stage and lines are checked against it."""

    def __init__(self, derivation_id: str) -> None:
        self.stages = find_derivation(derivation_id).stages
        self.stage_index = 0
        self.finished = False
        self.lines: list[CheckedLine] = []
        self._under_way = False  # whether a line has moved this stage on from its start
        self._next_step = 0  # the index of the model step that follows the learner's last line
        self._hints_given = 0  # since the learner last reached another step

    @property
    def stage(self) -> Stage:
        return self.stages[self.stage_index]

    def warm_up(self) -> None:
        PROVER.warm_up()
        threading.Thread(
            target=import_module, args=("quizzer.derivations.checker.checking",)
        ).start()

    def preview(self, text: str) -> Preview:
        try:
            return Preview(True, f"reads as {show_statement(self._read(text))}")
        except UnreadableError as error:
            return Preview(False, str(error) if text.strip() else "")

    def hint(self) -> str:
        if self.finished:
            return "The derivation is finished."
        steps = self.stage.steps
        step = steps[min(self._next_step + self._hints_given, len(steps) - 1)]
        self._hints_given += 1
        return f"Next, {step.reason}: {show_statement(step.statement)}"

    def write(self, text: str) -> CheckedLine:
        began = time.monotonic()
        try:
            line = self._judge(text, self._read(text), began)
        except UnreadableError as error:
            echo = "".join(char if char.isprintable() else " " for char in text[:_LONGEST_ECHO])
            line = CheckedLine(
                self.stage_index, text, echo.strip(), LineVerdict.UNREADABLE, None, str(error)
            )
        self.lines.append(line)
        if line.ends_stage:
            self.finished = self.stage_index == len(self.stages) - 1
            if not self.finished:
                self.stage_index += 1
                self._under_way, self._next_step, self._hints_given = False, 0, 0
        return line

    @property
    def _next_solving_stage(self) -> Stage | None:
        """Returns the next stage if it solves an equation that this stage leads up to."""
        present, *later = self.stages[self.stage_index :]
        leads_up = later and later[0].task is Task.SOLVE and present.task is not Task.SOLVE
        return later[0] if leads_up else None

    def _read(self, text: str) -> Statement:
        """Reads a line. A derivative may end in "= 0" if the next stage solves that equation."""
        statement = self.stage.read(text)
        if self.stage.task is Task.DIFFERENTIATE and self._next_solving_stage:
            (*slopes, last), signs = statement.sides, statement.chains[0].relations
            if slopes and last == Number("0"):
                return replace(statement, chains=(Chain(tuple(slopes), signs[:-1]),))
        return statement

    def _judge_for_next_stage(self, text: str, began: float) -> CheckedLine | None:
        """Accepts a line that is true in the next stage, since it is early rather than false."""
        if not (stage := self._next_solving_stage):
            return None
        try:
            statement = stage.read(text)
        except UnreadableError:
            return None
        outcome = self._check(stage, statement, stage.result, began)
        if outcome.counterexample:
            return None
        written = (self.stage_index, text, show_statement(statement))
        if not outcome.holds:
            return CheckedLine(*written, LineVerdict.UNDECIDED, None, _UNDECIDED)
        message = "True in the next stage. First reach this stage's goal."
        return CheckedLine(*written, LineVerdict.FOLLOWS, None, message + _caveat(outcome))

    def _judge(self, text: str, statement: Statement, began: float) -> CheckedLine:
        stage = self.stage
        written = (self.stage_index, text, show_statement(statement))
        outcome = self._check(stage, statement, stage.result, began)
        if outcome.holds:
            shortfall = stage.shortfall(statement)
            self._move_to(next_step(stage, statement))
            message = f"True, but {shortfall}." if shortfall else "That is the goal."
            ends_stage = not shortfall and not self.finished
            return CheckedLine(
                *written, LineVerdict.FOLLOWS, None, message + _caveat(outcome), ends_stage
            )
        if not outcome.counterexample:
            return CheckedLine(*written, LineVerdict.UNDECIDED, None, _UNDECIDED)
        # Tidying a function before differentiating it is a valid route.
        may_tidy = stage.task in _SOUGHT and not (self._under_way or statement.names_an_operation)
        may_tidy = may_tidy and statement == stage.read(text)  # only a slope is set to zero
        if may_tidy and (tidied := self._check(stage, statement, stage.opening, began)).holds:
            message = f"That is still the function itself. Now find {_SOUGHT[stage.task]}."
            return CheckedLine(*written, LineVerdict.FOLLOWS, None, message + _caveat(tidied))
        if not statement.names_an_operation and (early := self._judge_for_next_stage(text, began)):
            return early
        if statement.doubt:  # the other reading may be the one that was meant, and true
            raise UnreadableError(statement.doubt)
        message = f"Does not follow: {outcome.counterexample}."
        return CheckedLine(*written, LineVerdict.DOES_NOT_FOLLOW, outcome.counterexample, message)

    def _check(self, stage: Stage, statement: Statement, truth: Statement, began: float) -> "Check":
        PROVER.warm_up()  # SymPy loads while mpmath does, and while the samples run
        from quizzer.derivations.checker.checking import check

        sought = None if self._under_way else _SOUGHT.get(stage.task)
        return check(stage.claim(statement, truth), sought or "the line above", began)

    def _move_to(self, step: int) -> None:
        self._under_way = True
        if step != self._next_step:
            self._next_step, self._hints_given = step, 0


def _caveat(outcome: "Check") -> str:
    return "" if outcome.proved else " Checked numerically, not proved."
