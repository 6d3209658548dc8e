"""Ways of answering that give no verdict."""

from rich.table import Table
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import Key
from textual.message import Message
from textual.widgets import Input, OptionList, Static, TextArea

from quizzer import typeset
from quizzer.derivations import Whiteboard
from quizzer.study.interview.question import Question
from quizzer.tui.widgets.line_input import AnswerInput


class Done(Message):
    """The learner has no more to add."""


class Notes(TextArea):
    """Enter ends the answer, as it does everywhere else."""

    def __init__(self) -> None:
        super().__init__(placeholder="Answer aloud, or type notes here.", compact=True)
        self.cursor_blink = self.highlight_cursor_line = False

    def on_key(self, event: Key) -> None:
        if event.key in ("enter", "ctrl+j"):
            event.stop().prevent_default()
            if event.key == "enter":
                self.post_message(Done())
            else:
                self.insert("\n")


class Checklist(Horizontal):
    """The key points to tick, with the learner's notes beside them."""

    BINDINGS = [
        Binding("space", "tick"),
        *(Binding(str(place + 1), f"tick({place})") for place in range(9)),
        Binding("enter", "done", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__(classes="section")
        self.border_title = "Self-assessed: tick the points you made"
        self._points: tuple[str, ...] = ()
        self._ticks: list[int] = []
        self._list = OptionList()
        self._notes = Static(id="own-notes", markup=False)

    def compose(self) -> ComposeResult:
        yield from (self._list, self._notes)

    def ask(self, question: Question) -> None:
        assert question.ticks is not None
        self._points, self._ticks = question.rubric.points, question.ticks
        self._list.set_options(map(self._row, range(len(self._points))))
        self._list.highlighted = 0
        self._notes.update(
            Content.assemble(("Your notes\n", "$muted"), typeset.safe(question.notes))
        )
        self._notes.display = bool(question.notes.strip())
        self.screen.set_focus(self._list)

    @on(OptionList.OptionSelected)
    def _clicked(self) -> None:
        self.action_tick()

    def action_tick(self, place: int | None = None) -> None:
        place = (self._list.highlighted or 0) if place is None else place
        if place < len(self._points):
            self._ticks[:] = sorted(set(self._ticks) ^ {place})
            self._list.replace_option_prompt_at_index(place, self._row(place))
            self._list.highlighted = min(place + 1, len(self._points) - 1)

    def action_done(self) -> None:
        self.post_message(Done())

    def _row(self, place: int) -> Table:
        box = Text(f"{place + 1} [{'✓' if place in self._ticks else ' '}]", "bold")
        row = Table.grid(padding=(0, 1))
        row.add_column(no_wrap=True, min_width=5)
        row.add_row(box, typeset.render(self._points[place]))
        return row


class SilentBoard(Vertical):
    """Lines are only read now, and checked once the derivation is left."""

    DEFAULT_CLASSES = "form"

    def __init__(self) -> None:
        super().__init__()
        self._lines = Static()
        self._box = AnswerInput(self._write)
        self._reading = Static(classes="reading")

    def compose(self) -> ComposeResult:
        yield self._lines
        with Horizontal(classes="box"):
            yield Static("›", classes="caret")
            yield self._box
        yield self._reading

    def ask(self, question: Question) -> None:
        self._question, self._board = question, Whiteboard(question.card.id)
        self._board.warm_up()
        self._box.value = question.unsent_line
        self._show()
        self.screen.set_focus(self._box)

    @on(Input.Changed)
    def _show_reading(self) -> None:
        text = self._question.unsent_line = self._box.value
        symbols = ", ".join(self._board.stage.symbols)
        idle = f"the next line, in {symbols}; Enter alone ends this stage"
        message = self._board.preview(text).message if text.strip() else idle
        if self._box.holds_command:
            message = self._box.COMMAND_HINT
        self._reading.update(Content(typeset.safe(message)))

    def _write(self) -> None:
        text, stages = self._box.value, self._question.stages
        if text.strip():
            if self._board.preview(text).readable:
                stages[-1].append(text)
                self._box.value = ""
        elif len(stages) < len(self._board.stages):
            stages.append([])
        else:
            self.post_message(Done())
        self._show()

    def _show(self) -> None:
        board, stages = self._board, self._question.stages
        board.stage_index = len(stages) - 1
        count = f"{len(stages)}/{len(board.stages)}  " if len(board.stages) > 1 else ""
        written = (
            board.preview(text).message.removeprefix("reads as ") for text in stages[-1][-6:]
        )
        lines = "".join(f"\n  {line}" for line in (board.stage.start, *written))
        self._lines.update(Content.assemble((count + board.stage.goal, "bold"), lines))
        self._show_reading()
