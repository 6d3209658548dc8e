"""The whiteboard, on which the learner writes a derivation a line at a time."""

import asyncio
from collections.abc import Iterator

from textual import on, work
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, Static

from quizzer.derivations import CheckedLine, LineVerdict, Whiteboard
from quizzer.study.attempts import Board, SilentBoard
from quizzer.study.attempts.board import LINE_SIGNS
from quizzer.tui.key_order import BEFORE_KEYS
from quizzer.tui.panels.panel import BoxPanel
from quizzer.tui.widgets.problem_view import ProblemView, numbered
from quizzer.typeset import safe

_COLOURS = {LineVerdict.FOLLOWS: "$success", LineVerdict.DOES_NOT_FOLLOW: "$error"}
_LINES_SHOWN_IN_MOCK = 6


class BoardPanel(BoxPanel[Board]):
    TAKES = Board
    ACTIONS = frozenset({"write", "hint", "give_up"})

    def __init__(self, view: ProblemView) -> None:
        super().__init__(view)
        self._board: Whiteboard | None = None

    def compose(self) -> ComposeResult:
        yield from self.compose_box()

    def ask(self, attempt: Board) -> None:
        if attempt.board is not self._board:
            self._board, self.box.value = attempt.board, ""
            attempt.board.warm_up()
        self._show_board(attempt)
        self._read_as_typed()
        self.screen.set_focus(self.box)

    def show_hint(self) -> None:
        self._show_board(self.attempt, self.attempt.latest_hint)

    def show_marked(self, attempt: Board) -> None:
        self.view.show_question(attempt.problem)
        title = "✓ Finished" if attempt.board.finished else "✗ Not finished"
        self.view.show_verdicts(title, _board_lines(attempt.board))
        self.view.show_working("One route", numbered(attempt.problem.steps))

    def take_line(self) -> None:
        board, text = self.attempt.board, self.box.value
        if board.finished:
            self.post_message(self.Done())  # it could not be saved, so try again
        elif (reading := board.preview(text)).readable:
            self.box.value = ""
            self._check(board, text)
        elif text.strip():
            self.warn(reading.message)

    def _show_board(self, attempt: Board, hint: str = "") -> None:
        self.view.show_question(attempt.problem)
        self.view.show_verdicts("Whiteboard", _board_lines(attempt.board, hint), from_end=True)

    @on(Input.Changed)
    def _read_as_typed(self) -> None:
        if not self.attempt.board.finished:
            self.show_reading(_reading(self.attempt.board, self.box.value))

    @work(group=BEFORE_KEYS)
    async def _check(self, board: Whiteboard, text: str) -> None:
        line = await asyncio.to_thread(board.write, text)
        if board is self._board and self.display:
            if line.verdict is not LineVerdict.FOLLOWS and not self.box.value:
                self.box.insert_text_at_cursor(text)  # to be corrected, not typed again
            self.ask(self.attempt)
            if board.finished:
                self.post_message(self.Done())


class SilentBoardPanel(BoxPanel[SilentBoard]):
    """Lines are only read now, and are checked once the derivation is left."""

    TAKES = SilentBoard

    def __init__(self, view: ProblemView) -> None:
        super().__init__(view)
        self._lines = Static()

    def compose(self) -> ComposeResult:
        yield from (self._lines, *self.compose_box())

    def ask(self, attempt: SilentBoard) -> None:
        self.view.show_question(attempt.problem)
        attempt.board.warm_up()
        self.box.value = attempt.unsent_line
        self._show_stage()
        self.screen.set_focus(self.box)

    def take_line(self) -> None:
        board, stages, text = self.attempt.board, self.attempt.stages, self.box.value
        if text.strip():
            if board.preview(text).readable:
                stages[-1].append(text)
                self.box.value = ""
        elif len(stages) < len(board.stages):
            stages.append([])
        else:
            self.post_message(self.Done())
        self._show_stage()

    @on(Input.Changed)
    def _read_as_typed(self) -> None:
        text = self.attempt.unsent_line = self.box.value
        self.show_reading(_reading(self.attempt.board, text, "; Enter alone ends this stage"))

    def _show_stage(self) -> None:
        board, stages = self.attempt.board, self.attempt.stages
        board.stage_index = len(stages) - 1
        recent = stages[-1][-_LINES_SHOWN_IN_MOCK:]
        written = (board.preview(text).message.removeprefix("reads as ") for text in recent)
        lines = "".join(f"\n  {line}" for line in (board.stage.start, *written))
        self._lines.update(Content.assemble(_goal(board, board.stage_index), lines))
        self._read_as_typed()


def _reading(board: Whiteboard, text: str, advice: str = "") -> str:
    idle = f"the next line, in {', '.join(board.stage.symbols)}{advice}"
    return board.preview(text).message if text.strip() else idle


def _goal(board: Whiteboard, index: int) -> Content:
    count = f"{index + 1}/{len(board.stages)}  " if len(board.stages) > 1 else ""
    return Content.styled(count + board.stages[index].goal, "bold")


def _board_lines(board: Whiteboard, hint: str = "") -> Content:
    """A line that failed stays only until the next is written, to leave room for the true ones."""
    rows: list[Content] = []
    for index, stage in enumerate(board.stages[: board.stage_index + 1]):
        rows += [_goal(board, index), Content(f"  {stage.start}")]
        for line in board.lines:
            latest = line is board.lines[-1]
            if line.stage == index and (latest or line.verdict is LineVerdict.FOLLOWS):
                rows += _rows(line, explained=latest)
    if hint:
        rows.append(Content.assemble(("Hint  ", "bold $accent"), hint))
    return Content("\n").join(rows)


def _rows(line: CheckedLine, *, explained: bool) -> Iterator[Content]:
    colour = _COLOURS.get(line.verdict, "$warning")
    yield Content.assemble(
        (LINE_SIGNS[line.verdict], f"bold {colour}"), " ", safe(line.shown or line.typed)
    )
    if explained and line.message:
        yield Content.styled(f"  {safe(line.message)}", colour)
