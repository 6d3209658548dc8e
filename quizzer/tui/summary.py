"""The close of a sitting."""

from enum import Enum, auto

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from quizzer.figures import clock_time
from quizzer.study.summary import Summary
from quizzer.tui.page import Page
from quizzer.tui.widgets.tiles import Tiles
from quizzer.typeset import safe


class Afterwards(Enum):
    CLOSE = auto()
    UNDO = auto()


class SummaryScreen(Page[Afterwards]):
    BINDINGS = [
        Binding("enter,space,escape,q", "close", "Close", tooltip="Close the summary"),
        Binding("ctrl+z,u", "undo", "Undo", tooltip="Take back the last answer and carry on"),
    ]

    def __init__(self, activity: str, summary: Summary, can_undo: bool) -> None:
        super().__init__()
        self.title = f"{activity} summary"
        self.summary = summary
        self._can_undo = can_undo

    def compose_page(self) -> ComposeResult:
        summary = self.summary
        if summary.answers:
            yield Tiles(
                {
                    "answered": str(summary.answers),
                    f"of {summary.cards} at first try": str(summary.passed_first_time),
                    "spent": clock_time(summary.seconds),
                    "day streak": str(summary.streak),
                }
            )
        yield Static(summary.outlook, classes="headline", markup=False)
        with VerticalScroll():
            for heading, lines in summary.notes.items():
                yield _bullets(heading, lines)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or self._can_undo

    def action_close(self) -> None:
        self.dismiss(Afterwards.CLOSE)

    def action_undo(self) -> None:
        self.dismiss(Afterwards.UNDO)


def _bullets(heading: str, lines: list[str]) -> Static:
    table = Table.grid(padding=(0, 1))
    for line in lines:
        table.add_row("•", Text(safe(line)))
    section = Static(table, classes="section")
    section.border_title = heading
    return section
