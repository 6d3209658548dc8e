"""The end of a placement check: proposed levels and known lessons, to accept or adjust."""

from enum import Enum, auto

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from quizzer.curriculum import topic_title
from quizzer.figures import shortened
from quizzer.settings import Level
from quizzer.study.placement.proposal import Finding, LessonFinding
from quizzer.study.placement.session import Placement
from quizzer.tui.page import Page

_NAME_WIDTH = 34


class Decision(Enum):
    CLOSE = auto()
    CONTINUE = auto()
    UNDO = auto()


class ProposalScreen(Page[Decision]):
    TITLE = "Placement result"
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        Binding("enter", "accept", "Accept", tooltip="Set these levels", priority=True),
        Binding("space", "change", "Change", tooltip="Change this topic's level, or this lesson"),
        Binding("c", "continue", "Continue", tooltip="Answer more questions"),
        Binding("d", "decline", "Decline", tooltip="Change nothing, and discard the answers"),
        Binding("escape,q", "later", "Later", tooltip="Pause the check, and keep its answers"),
        Binding("ctrl+z,u", "undo", "Undo", show=False, tooltip="Take back the last answer"),
    ]

    def __init__(self, check: Placement) -> None:
        super().__init__()
        self._check = check
        self._proposal = check.proposal()
        self._can_continue = check.has_more_to_ask
        self._rows: list[Finding | LessonFinding] = []
        self._list = OptionList(classes="listing")

    def compose_page(self) -> ComposeResult:
        yield Static(
            "A known topic is only spot-checked, and a known lesson's cards wait 30 days. "
            "Nothing changes until you accept."
            if self._proposal.findings
            else "There are too few answers to propose anything yet.",
            classes="search",
        )
        yield self._list
        yield Static("\n".join(self._proposal.caveats), classes="note", markup=False)

    def on_mount(self) -> None:
        self._fill()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        has_findings = bool(self._proposal.findings)
        works = {
            "accept": has_findings,
            "change": has_findings,
            "continue": self._can_continue,
            "undo": self._check.can_undo,
        }
        return works.get(action, True)

    def action_change(self) -> None:
        row = self._rows[self._list.highlighted or 0]
        if isinstance(row, Finding):
            order = list(Level)
            row.level = order[order.index(row.level) - 1]
        else:
            row.is_known = not row.is_known
        self._fill()

    def action_accept(self) -> None:
        with self.saving():
            self._check.accept(self._proposal)
            self.dismiss(Decision.CLOSE)

    def action_decline(self) -> None:
        with self.saving():
            self._check.decline()
            self.dismiss(Decision.CLOSE)

    def action_later(self) -> None:
        self.dismiss(Decision.CLOSE)

    def action_continue(self) -> None:
        self.dismiss(Decision.CONTINUE)

    def action_undo(self) -> None:
        self.dismiss(Decision.UNDO)

    def _fill(self) -> None:
        """Lists a topic's lessons only if it is to be taught and had a right answer."""
        place = self._list.highlighted or 0
        self._rows = [
            row
            for finding in self._proposal.findings
            for row in (finding, *(finding.lessons if finding.is_taught and finding.right else ()))
        ]
        self._list.set_options(Option(_line(row)) for row in self._rows)
        self._list.highlighted = place if self._rows else None


def _line(row: Finding | LessonFinding) -> Content:
    if isinstance(row, Finding):
        name, style, level = topic_title(row.topic), "bold", row.level
    else:
        name, style = f"  {row.lesson.title}", ""
        level = Level.KNOWN if row.is_known else Level.NORMAL
    return Content.assemble(
        (shortened(name, _NAME_WIDTH - 1).ljust(_NAME_WIDTH), style),
        (level.ljust(8), "$success" if level is Level.KNOWN else ""),
        (row.evidence, "$muted"),
    )
