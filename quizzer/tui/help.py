from collections.abc import Sequence

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from quizzer.tui.widgets.bars import key_name


class HelpScreen(ModalScreen[None]):
    """Lists the bindings that have a tooltip."""

    BINDINGS = [Binding("escape,question_mark,f1,enter,space,q", "dismiss")]

    def __init__(self, bindings: Sequence[Binding], note: str) -> None:
        super().__init__()
        self._rows = [(key_name(each), each.tooltip) for each in bindings if each.tooltip]
        self._note = note

    def compose(self) -> ComposeResult:
        table = Table.grid(padding=(0, 2))
        table.add_column(justify="right", style="bold", no_wrap=True)
        for key, meaning in self._rows:
            table.add_row(Text(key), Text(meaning))
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title = "Keys"
            dialog.border_subtitle = "^ is Ctrl · esc closes"
            yield Static(table)
            if self._note:
                yield Static(self._note, classes="note", markup=False)
