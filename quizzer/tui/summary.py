"""The close of a sitting."""

from enum import Enum, auto

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup, VerticalScroll
from textual.widgets import Static

from quizzer.figures import clock_time
from quizzer.study.session import Session
from quizzer.study.summary import summarise
from quizzer.tui.leeches import LEECH_KEYS, LeechList, LeechPage
from quizzer.tui.widgets.tiles import Tiles
from quizzer.typeset import safe


class Afterwards(Enum):
    CLOSE = auto()
    UNDO = auto()


class SummaryScreen(LeechPage[Afterwards]):
    BINDINGS = [
        Binding("enter,space,escape,q", "close", "Close", tooltip="Close the summary"),
        *LEECH_KEYS,
        Binding(
            "down", "choose(1)", "Choose", key_display="↑↓", tooltip="Choose a card", priority=True
        ),
        Binding("up", "choose(-1)", show=False, priority=True),
        Binding(
            "ctrl+z,u",
            "undo",
            "Undo",
            tooltip="Take back a rest, or else the last answer and carry on",
        ),
    ]
    DEFAULT_CSS = "SummaryScreen LeechList { max-height: 5; }"

    def __init__(self, session: Session) -> None:
        super().__init__(session.collection)
        self.title = f"{session.title} summary"
        self.summary = summarise(session)
        self._session = session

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
        if summary.leeches:
            with VerticalGroup(classes="section") as section:
                section.border_title = "Keeps lapsing"
                yield LeechList(summary.leeches)
        with VerticalScroll():
            for heading, lines in summary.notes.items():
                yield _bullets(heading, lines)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "choose":
            return len(self.summary.leeches) > 1
        if action == "undo":
            return self._session.can_undo
        return super().check_action(action, parameters)

    def after_treatment(self) -> None:
        self.query_one(".headline", Static).update(summarise(self._session).outlook)

    def action_choose(self, rows: int) -> None:
        self.query_one(LeechList).move(rows)

    def action_close(self) -> None:
        self.dismiss(Afterwards.CLOSE)

    def action_undo(self) -> None:
        """A rest given on this screen is taken back before any answer is."""
        if listed := self.leech_list:
            for place, before in reversed(list(enumerate(self.summary.leeches))):
                if listed.leeches[place].rests_until and not before.rests_until:
                    listed.highlighted = place
                    self.action_end_rest()
                    return
        self.dismiss(Afterwards.UNDO)


def _bullets(heading: str, lines: list[str]) -> Static:
    table = Table.grid(padding=(0, 1))
    for line in lines:
        table.add_row("•", Text(safe(line)))
    section = Static(table, classes="section")
    section.border_title = heading
    return section
