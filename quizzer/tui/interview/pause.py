"""Before a mock starts, and whenever its clock is stopped. The question is out of sight."""

from enum import Enum, auto

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from quizzer.curriculum import topic_title
from quizzer.figures import counted
from quizzer.study.interview.mock import Mock
from quizzer.tui.interview.clock import mm_ss
from quizzer.tui.page import Page
from quizzer.tui.widgets.tiles import Tiles
from quizzer.typeset import safe

_WHAT_TO_EXPECT = (
    "A warm-up, concepts with calculations and follow-ups, a whiteboard derivation, then an "
    "applied scenario. There are no hints, and no verdicts until the debrief.\n\n"
    "Answer open questions aloud or in notes, then tick the key points you made; the clock "
    "waits while you tick. Have paper to hand."
)


class Choice(Enum):
    GO = auto()
    FINISH = auto()
    AFRESH = auto()
    LEAVE = auto()


class PauseScreen(Page[Choice]):
    TITLE = "Mock interview"
    DEFAULT_CLASSES = "centred"
    BINDINGS = [
        Binding("enter", "choose('GO')", "Start the clock", tooltip="Start, or carry on"),
        Binding("f", "choose('FINISH')", "Finish now", tooltip="End here and see the debrief"),
        Binding(
            "n", "choose('AFRESH')", "New mock", tooltip="Start another; answers given are kept"
        ),
        Binding(
            "escape,q", "choose('LEAVE')", "Leave", tooltip="Leave; it resumes where it stopped"
        ),
    ]

    def __init__(self, mock: Mock) -> None:
        super().__init__()
        self._mock = mock

    def compose_page(self) -> ComposeResult:
        mock = self._mock
        yield Tiles({"left" if mock.has_begun else "on the clock": mm_ss(mock.seconds_left)})
        if mock.has_begun:
            done = counted(len(mock.answered), "question")
            yield Static(f"Paused, with {done} answered. Enter carries on.", classes="headline")
        else:
            subject = f" on {safe(topic_title(mock.topic))}" if mock.topic else ""
            yield Static(f"Enter starts your mock{subject}.", classes="headline", markup=False)
            yield Static(_WHAT_TO_EXPECT, classes="note")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._mock.has_begun or parameters not in [("FINISH",), ("AFRESH",)]

    def action_choose(self, name: str) -> None:
        self.dismiss(Choice[name])
