"""A derivation at the whiteboard."""

from collections.abc import Iterator
from typing import Any

from quizzer.derivations import LineVerdict, Whiteboard
from quizzer.problem import Problem
from quizzer.study.attempts.attempt import Attempt, bullets
from quizzer.typeset import escaped

LINE_SIGNS = {
    LineVerdict.FOLLOWS: "✓",
    LineVerdict.DOES_NOT_FOLLOW: "✗",
    LineVerdict.UNREADABLE: "?",
    LineVerdict.UNDECIDED: "?",
}


class Board(Attempt):
    """Each line is checked as it is written."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.board = Whiteboard(problem.card_id)

    @property
    def score(self) -> float:
        return 1.0 if self.board.finished else self.board.stage_index / len(self.board.stages)

    def take_hint(self) -> bool:
        self.hints += 1
        self.latest_hint = self.board.hint()
        return True

    def reopen(self) -> None:
        if self.board.finished:
            self.board = Whiteboard(self.problem.card_id)

    def detail(self) -> dict[str, Any]:
        lines = [{"typed": line.typed, "verdict": line.verdict} for line in self.board.lines]
        return {"hints": self.hints, "lines": lines}

    def answers(self) -> list[tuple[str, str]]:
        stages = enumerate(self.board.stages, 1)
        return [(f"stage{number}", stage.steps[-1].typed) for number, stage in stages]

    @property
    def _is_aided(self) -> bool:
        """A counterexample helps as much as a hint does."""
        verdicts = {line.verdict for line in self.board.lines}
        return self.hints > 0 or LineVerdict.DOES_NOT_FOLLOW in verdicts


class SilentBoard(Board):
    """In a mock, the lines are checked only once the learner has left the derivation."""

    SAVED = ("stages", "unsent_line", "line_notes")

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.stages: list[list[str]] = [[]]  # the lines written for each stage so far
        self.unsent_line = ""
        self.line_notes: list[str] = []  # the checker's verdict on each line
        self._stages_finished = 0

    @property
    def is_begun(self) -> bool:
        return bool(self.unsent_line.strip()) or any(self.stages)

    @property
    def score(self) -> float:
        return self._stages_finished / len(self.board.stages)

    def finish(self) -> None:
        """Each stage is checked from its own start, whatever came before it."""
        if self.unsent_line.strip():
            self.stages[-1].append(self.unsent_line)
        self._stages_finished, self.unsent_line, self.line_notes = 0, "", []
        for index, lines in enumerate(self.stages):
            board = Whiteboard(self.problem.card_id)
            board.stage_index = index
            for line in map(board.write, lines):
                remark = "" if line.verdict is LineVerdict.FOLLOWS else f"  {line.message}"
                self.line_notes.append(f"{LINE_SIGNS[line.verdict]} {line.shown}{remark}")
                if line.ends_stage:
                    self._stages_finished += 1
                    break

    def detail(self) -> dict[str, Any]:
        return {"lines": [{"typed": line} for stage in self.stages for line in stage]}

    def debrief(self) -> Iterator[str]:
        yield bullets(map(escaped, self.line_notes)) or "No lines written."
        yield from super().debrief()
