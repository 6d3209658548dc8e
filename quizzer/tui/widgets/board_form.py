"""Where the learner writes a derivation, a line at a time."""

import asyncio

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from quizzer.derivations import LineVerdict, Whiteboard
from quizzer.tui.key_order import BEFORE_KEYS
from quizzer.tui.widgets.line_input import AnswerInput
from quizzer.tui.widgets.steady import SteadyStatic, SteadyVertical
from quizzer.typeset import safe


class BoardForm(SteadyVertical):
    DEFAULT_CLASSES = "form"

    class Written(Message):
        """The board has another line."""

    def __init__(self) -> None:
        super().__init__()
        self._board: Whiteboard | None = None
        self._box = AnswerInput(self._write)
        self._reading = SteadyStatic(classes="reading")

    def compose(self) -> ComposeResult:
        with Horizontal(classes="box"):
            yield Static("›", classes="caret")
            yield self._box
        yield self._reading

    def ask(self, board: Whiteboard) -> None:
        if board is not self._board:
            self._board, self._box.value = board, ""
            board.warm_up()
        self._show_reading()
        self.screen.set_focus(self._box)

    @on(Input.Changed)
    def _show_reading(self) -> None:
        if (board := self._board) and not board.finished:
            text, symbols = self._box.value, ", ".join(board.stages[board.stage_index].symbols)
            message = (
                board.preview(text).message if text.strip() else f"the next line, in {symbols}"
            )
            if self._box.holds_command:
                message = self._box.COMMAND_HINT
            self._reading.update(Content(safe(message)))

    def _write(self) -> None:
        text = self._box.value
        if self._board and self._board.finished:
            self.post_message(self.Written())  # it could not be saved, so try again
            return
        if not (self._board and text.strip()):
            return
        reading = self._board.preview(text)
        if reading.readable:
            self._box.value = ""
            self._check(self._board, text)
        else:
            self._reading.update(Content.styled(f"! {safe(reading.message)}", "bold $warning"))

    @work(group=BEFORE_KEYS)
    async def _check(self, board: Whiteboard, text: str) -> None:
        line = await asyncio.to_thread(board.write, text)
        if board is self._board:
            if line.verdict is not LineVerdict.FOLLOWS and not self._box.value:
                self._box.insert_text_at_cursor(text)  # to be corrected, not typed again
            self.post_message(self.Written())
