"""One attempt at a derivation, a line at a time."""

import threading
import time
from dataclasses import dataclass
from enum import StrEnum
from importlib import import_module
from typing import TYPE_CHECKING

from quizzer.answers import Preview
from quizzer.answers.tree import UnreadableError
from quizzer.derivations.catalogue import find_derivation
from quizzer.derivations.display import show_statement
from quizzer.derivations.hints import next_step
from quizzer.derivations.prover import PROVER
from quizzer.derivations.stages import Stage, Task
from quizzer.derivations.statements import Statement

if TYPE_CHECKING:
    from quizzer.derivations.checking import Check

_SOUGHT = {Task.DIFFERENTIATE: "the derivative", Task.LIMIT: "the limit"}
_LONGEST_ECHO = 200


class LineVerdict(StrEnum):
    FOLLOWS = "follows"
    DOES_NOT_FOLLOW = "does-not-follow"
    UNREADABLE = "unreadable"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Line:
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
        self.lines: list[Line] = []
        self._under_way = False  # the stage has a true line, beyond a respelling of its start
        self._standing = 0  # the model step that comes after the learner's line
        self._hints_given = 0  # since they last moved

    @property
    def stage(self) -> Stage:
        return self.stages[self.stage_index]

    def warm_up(self) -> None:
        PROVER.warm_up()
        threading.Thread(target=import_module, args=("quizzer.derivations.checking",)).start()

    def preview(self, text: str) -> Preview:
        try:
            return Preview(True, f"reads as {show_statement(self.stage.read(text))}")
        except UnreadableError as error:
            return Preview(False, str(error) if text.strip() else "")

    def hint(self) -> str:
        if self.finished:
            return "The derivation is finished."
        steps = self.stage.steps
        step = steps[min(self._standing + self._hints_given, len(steps) - 1)]
        self._hints_given += 1
        return f"Next, {step.reason}: {show_statement(step.statement)}"

    def write(self, text: str) -> Line:
        began = time.monotonic()
        try:
            line = self._judge(text, self.stage.read(text), began)
        except UnreadableError as error:
            echo = "".join(char if char.isprintable() else " " for char in text[:_LONGEST_ECHO])
            line = Line(
                self.stage_index, text, echo.strip(), LineVerdict.UNREADABLE, None, str(error)
            )
        self.lines.append(line)
        if line.ends_stage:
            self.finished = self.stage_index == len(self.stages) - 1
            if not self.finished:
                self.stage_index += 1
                self._under_way, self._standing, self._hints_given = False, 0, 0
        return line

    def _judge(self, text: str, statement: Statement, began: float) -> Line:
        stage = self.stage
        written = (self.stage_index, text, show_statement(statement))
        outcome = self._check(statement, stage.result, began)
        if outcome.holds:
            shortfall = stage.shortfall(statement)
            self._move_to(next_step(stage, statement))
            message = f"True, but {shortfall}." if shortfall else "That is the goal."
            ends_stage = not shortfall and not self.finished
            return Line(*written, LineVerdict.FOLLOWS, None, message + _caveat(outcome), ends_stage)
        if not outcome.counterexample:
            message = "This could not be checked, so it does not count. Try a simpler line."
            return Line(*written, LineVerdict.UNDECIDED, None, message)
        # Tidying a function before differentiating it is a valid route.
        may_tidy = stage.task in _SOUGHT and not (self._under_way or statement.names_an_operation)
        if may_tidy and (tidied := self._check(statement, stage.opening, began)).holds:
            message = f"That is still the function itself. Now find {_SOUGHT[stage.task]}."
            return Line(*written, LineVerdict.FOLLOWS, None, message + _caveat(tidied))
        message = f"Does not follow: {outcome.counterexample}."
        return Line(*written, LineVerdict.DOES_NOT_FOLLOW, outcome.counterexample, message)

    def _check(self, statement: Statement, truth: Statement, began: float) -> "Check":
        PROVER.warm_up()  # SymPy loads while mpmath does, and while the samples run
        from quizzer.derivations.checking import check, claim_of

        sought = None if self._under_way else _SOUGHT.get(self.stage.task)
        return check(claim_of(self.stage, statement, truth), sought or "the line above", began)

    def _move_to(self, standing: int) -> None:
        self._under_way = True
        if standing != self._standing:
            self._standing, self._hints_given = standing, 0


def _caveat(outcome: "Check") -> str:
    return "" if outcome.proved else " Checked numerically, not proved."
