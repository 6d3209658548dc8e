"""The browser's small questions: are you sure, which change, which filter, which decks."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from quizzer.tui.widgets.line_input import LineInput
from quizzer.typeset import safe

MAX_CHOICES_SHOWN = 400


class Confirm(ModalScreen[bool]):
    BINDINGS = [Binding("y", "dismiss(True)"), Binding("n,escape", "dismiss(False)")]

    def __init__(self, title: str, question: str) -> None:
        super().__init__()
        self._heading, self._question = title, question

    def compose(self) -> ComposeResult:
        dialog = Static(safe(self._question), classes="dialog", markup=False)
        dialog.border_title = self._heading
        dialog.border_subtitle = "y yes · n no"
        yield dialog


class Choice(NamedTuple):
    label: str
    run: Callable[[], object]


class Menu(ModalScreen[Choice]):
    """A few choices under headings."""

    BINDINGS = [Binding("escape", "dismiss")]

    def __init__(self, title: str, groups: Mapping[str, Sequence[Choice]]) -> None:
        super().__init__()
        self._heading = title
        self._choices: dict[Option, Choice] = {}
        self._list = OptionList()
        for heading, choices in groups.items():
            self._list.add_option(Option(Content.styled(heading, "bold $primary"), disabled=True))
            options = {Option(Content(f"  {choice.label}")): choice for choice in choices}
            self._list.add_options(options)
            self._choices |= options

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = self._heading
            dialog.border_subtitle = "enter chooses · esc closes"
            yield self._list

    def on_mount(self) -> None:
        self._list.action_first()

    @on(OptionList.OptionSelected)
    def _choose(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._choices[event.option])


class Switch(NamedTuple):
    label: str
    note: str
    is_on: Callable[[], bool]
    flip: Callable[[], None]


class Switchboard(ModalScreen[None]):
    """A list of things to tick, which typing narrows."""

    BINDINGS = [
        Binding("escape", "dismiss"),
        Binding("down", "move('cursor_down')"),
        Binding("up", "move('cursor_up')"),
        Binding("pagedown", "move('page_down')"),
        Binding("pageup", "move('page_up')"),
    ]

    def __init__(self, title: str, switches: Sequence[Switch], *, closes: bool) -> None:
        super().__init__()
        self._heading, self._switches, self._closes = title, switches, closes
        self._shown: list[Switch] = []
        self._listed_for: str | None = None
        self._box = LineInput(placeholder="Type to narrow the list")
        self._list = OptionList()
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = self._heading
            dialog.border_subtitle = "enter ticks or unticks · esc closes"
            yield from (self._box, self._list)

    def on_mount(self) -> None:
        self._list_matches()

    @on(Input.Changed)
    def _list_matches(self) -> None:
        if self._listed_for == self._box.value:
            return
        self._listed_for = self._box.value
        words = self._box.value.casefold().split()
        matches = (
            switch
            for switch in self._switches
            if all(word in f"{switch.note} {switch.label}".casefold() for word in words)
        )
        self._shown = list(islice(matches, MAX_CHOICES_SHOWN))
        self._list.set_options(map(_line, self._shown))
        self._list.highlighted = 0 if self._shown else None

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _flip(self) -> None:
        if (place := self._list.highlighted) is None or not self.is_active:
            return
        self._shown[place].flip()
        self._list.replace_option_prompt_at_index(place, _line(self._shown[place]))
        if self._closes:
            self.dismiss()


def _line(switch: Switch) -> Content:
    tick = ("[✓] ", "bold $success") if switch.is_on() else ("[ ] ", "$muted")
    return Content.assemble(tick, safe(switch.label), (f"  {switch.note}", "$muted"))
