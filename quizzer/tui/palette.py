"""The menu of the actions that work on the current screen."""

from collections.abc import Sequence

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from quizzer.tui.commands import Command
from quizzer.tui.widgets.bars import key_name
from quizzer.tui.widgets.line_input import LineInput


class Palette(ModalScreen[Command]):
    BINDINGS = [
        Binding("escape,ctrl+l", "dismiss"),
        Binding("down", "move('cursor_down')"),
        Binding("up", "move('cursor_up')"),
    ]

    def __init__(self, commands: Sequence[Command]) -> None:
        super().__init__()
        self._commands = commands
        self._shown: list[Command] = []
        self._box = LineInput(placeholder="Type to find an action")
        self._list = OptionList()
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Menu"
            dialog.border_subtitle = "^ is Ctrl · enter runs · esc closes"
            yield from (self._box, self._list)

    def on_mount(self) -> None:
        self._list_matches()

    @on(Input.Changed)
    def _list_matches(self) -> None:
        words = self._box.value.casefold().removeprefix(":").split()
        typed = "".join(words)
        matches = (each for each in self._commands if all(w in _text(each) for w in words))
        self._shown = sorted(
            matches, key=lambda each: (each.name != typed, not each.name.startswith(typed))
        )
        nothing = Option("No action here matches.", disabled=True)
        self._list.set_options(map(_line, self._shown) if self._shown else [nothing])
        self._list.highlighted = 0 if self._shown else None

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _choose(self) -> None:
        if (place := self._list.highlighted) is not None and self.is_active:
            self.dismiss(self._shown[place])


def _text(command: Command) -> str:
    return f"{command.name} {command.binding.description} {command.binding.tooltip}".casefold()


def _line(command: Command) -> Content:
    binding = command.binding
    return Content.assemble(
        (key_name(binding).rjust(5), "bold $accent"),
        (f"  {binding.description:<13}", "bold"),
        (f" {binding.tooltip}", "$muted"),
    )
