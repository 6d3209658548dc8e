"""Where the learner types: the parts in a list, and one box that moves down it."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Static

from quizzer.answers import Preview, preview
from quizzer.problem import Part, PartKind, Problem
from quizzer.tui.widgets.line_input import AnswerInput
from quizzer.tui.widgets.steady import SteadyStatic, SteadyVertical
from quizzer.typeset import safe


class AnswerForm(SteadyVertical):
    DEFAULT_CLASSES = "form"
    BINDINGS = [Binding("up,shift+tab", "move(-1)"), Binding("down,tab", "move(1)")]

    class Completed(Message):
        """Every part has a readable answer."""

    def __init__(self) -> None:
        super().__init__()
        self._problem: Problem | None = None
        self._parts: tuple[Part, ...] = ()
        self._typed: dict[str, str] = {}
        self._place = 0
        self._above = SteadyStatic()
        self._box = AnswerInput(self._next_part)
        self._reading = SteadyStatic(classes="reading")
        self._below = SteadyStatic()

    def compose(self) -> ComposeResult:
        yield self._above
        with Horizontal(classes="box"):
            yield Static("›", classes="caret")
            yield self._box
        yield self._reading
        yield self._below

    def ask(self, problem: Problem, typed: dict[str, str]) -> None:
        """Keeps `typed` up to date as the learner types."""
        self._problem, self._parts, self._typed = problem, problem.parts, typed
        self._go_to(0)
        self.screen.set_focus(self._box)

    def ask_again(self, part_id: str, reason: str) -> None:
        self._go_to([part.id for part in self._parts].index(part_id))
        self._reading.update(Content.styled(f"! {safe(reason)}", "bold $warning"))

    def action_move(self, by: int) -> None:
        self._go_to((self._place + by) % len(self._parts))

    @on(Input.Changed)
    def _read_as_typed(self) -> None:
        part_id = self._parts[self._place].id
        if self._typed.get(part_id, "") != self._box.value:  # else Enter has been here first
            self._typed[part_id] = self._box.value
            self._show_reading()

    def _next_part(self) -> None:
        part = self._parts[self._place]
        self._typed[part.id] = self._box.value
        if not (reading := self._preview()).readable:
            self.ask_again(part.id, reading.message or f"Type {_what_to_type(part)}.")
        elif self._place + 1 < len(self._parts):
            self._go_to(self._place + 1)
        else:
            self.post_message(self.Completed())

    def _go_to(self, place: int) -> None:
        self._place = place
        part = self._parts[place]
        lines = [self._line(index) for index in range(len(self._parts))]
        options = [Content(f"     {c.key})  {c.text}") for c in part.choices if c.text]
        self._above.update(Content("\n").join([*lines[: place + 1], *options]))
        self._below.update(Content("\n").join(lines[place + 1 :]))
        self._below.display = place + 1 < len(lines)
        self._box.value = self._typed.get(part.id, "")
        self._box.cursor_position = len(self._box.value)
        self._show_reading()

    def _line(self, index: int) -> Content:
        part = self._parts[index]
        label = f"{index + 1}. {part.prompt}" if len(self._parts) > 1 else part.prompt
        if index == self._place:
            return Content.styled(label, "bold")
        return Content.assemble((label, "$muted"), "  ", safe(self._typed.get(part.id, "")))

    def _preview(self) -> Preview:
        return preview(self._parts[self._place], self._box.value, self._problem, self._typed)

    def _show_reading(self) -> None:
        part, text = self._parts[self._place], self._box.value
        message = self._preview().message if text.strip() else _what_to_type(part)
        if self._box.holds_command:
            message = self._box.COMMAND_HINT
        self._reading.update(Content(safe(message)))


def _what_to_type(part: Part) -> str:
    if isinstance(part.answer, tuple):
        return f"{len(part.answer)} numbers, with commas between"
    if part.kind is PartKind.TERM:
        return "the term, or another name for it"
    if part.kind is PartKind.CHOICE:
        keys = ", ".join(choice.key for choice in part.choices)
        return f"{'any' if part.several else 'one'} of {keys}"
    return "a number, or arithmetic such as ln(2)/3"
