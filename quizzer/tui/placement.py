"""The placement check on screen: what the learner claims, and then the questions."""

from collections.abc import Callable
from typing import Any

from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from quizzer.collection import Collection
from quizzer.collection.levels import levels
from quizzer.curriculum import topic_title
from quizzer.figures import clock_time
from quizzer.settings import Level
from quizzer.study.placement.session import Placement
from quizzer.study.session import Session
from quizzer.study.turn import Phase
from quizzer.tui.page import Page
from quizzer.tui.proposal import Decision, ProposalScreen
from quizzer.tui.session import SessionScreen
from quizzer.tui.widgets.bars import TitleBar
from quizzer.tui.widgets.grade_bar import GradeBar

# A check teaches nothing and changes no card, so it has only these of a sitting's actions.
_KEPT = {"submit", "next", "reveal", "rate", "overrule", "undo", "images", "scroll"}
_INHERITED = {
    binding.action.partition("(")[0]
    for binding in SessionScreen.BINDINGS
    if isinstance(binding, Binding)
}


def start_placement(app: App[Any], collection: Collection, then: Callable[[], object]) -> None:
    """Pushes the placement screens, and calls `then` when they close."""
    check = Placement.resume_or_begin(collection)

    def close(_: object) -> None:
        app.notify(check.outcome, markup=False)
        then()

    app.push_screen(first_screen(check), close)


def first_screen(check: Placement) -> Page[None]:
    return PlacementScreen(check) if check.claims or check.answers else ClaimsScreen(check)


class ClaimsScreen(Page[None]):
    TITLE = "Placement"
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        Binding("enter", "start", "Start", tooltip="Start the check", priority=True),
        Binding("space", "tick", "Tick", tooltip="Claim this topic, or take the claim back"),
        Binding("escape,q", "dismiss", "Back", tooltip="Go back"),
    ]

    def __init__(self, check: Placement) -> None:
        super().__init__()
        self._check = check
        self._levels = levels(check.collection.settings)
        self._topics = sorted(self._levels, key=lambda topic: self._levels[topic] is Level.SKIP)
        self._ticked = {topic for topic, level in self._levels.items() if level is Level.KNOWN}
        self._list = OptionList(*map(self._row, self._topics), classes="listing")

    def compose_page(self) -> ComposeResult:
        yield Static(
            "Tick the topics that you think you know, and the check will test those. With none "
            "ticked, it tests the topics that you have not skipped. It takes up to "
            f"{self._check.minutes:.0f} minutes, and no miss counts against you.",
            classes="search",
        )
        yield self._list

    @on(OptionList.OptionSelected)
    def action_tick(self) -> None:
        place = self._list.highlighted or 0
        self._ticked ^= {self._topics[place]}
        self._list.replace_option_prompt_at_index(place, self._row(self._topics[place]))

    def action_start(self) -> None:
        self._check.claim(self._ticked)
        self.app.push_screen(PlacementScreen(self._check), self._close)

    def _close(self, _: object) -> None:
        self.dismiss()

    def _row(self, topic: str) -> Content:
        box = ("[✓]", "bold $success") if topic in self._ticked else ("[ ]", "$muted")
        note = "  skipped" if self._levels[topic] is Level.SKIP else ""
        return Content.assemble(box, f" {topic_title(topic)}", (note, "$muted"))


class _VerdictBar(GradeBar):
    def announce(self, session: Session) -> None:
        assert session.current.result is not None
        verdict = f"That {session.outlook(session.current.result.grade)}."
        advice = " Press 3 to count it as right, or 1 as a miss."
        self.update(Content.assemble((verdict, "bold"), (advice, "$muted")))


class PlacementScreen(SessionScreen):
    BINDINGS = [
        Binding("ctrl+n,ctrl+g", "unknown", "I don't know", id="giveup", tooltip="Move on"),
        *(
            binding
            for binding in SessionScreen.BINDINGS
            if isinstance(binding, Binding) and binding.action.partition("(")[0] in _KEPT
        ),
        Binding("escape,q", "finish", "Stop", id="quit", tooltip="See the result so far, or pause"),
    ]
    HELP_NOTE = (
        "The answer box is a calculator, and it also takes :giveup, :undo and :quit.\n"
        "Nothing that you answer here goes into your history."
    )

    def __init__(self, check: Placement) -> None:
        super().__init__(check)
        self._check = check
        self._grade = _VerdictBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "unknown":
            return self.phase in (Phase.ANSWERING, Phase.SELF_GRADING)
        is_dropped = action in _INHERITED - _KEPT - {"finish"}
        return not is_dropped and super().check_action(action, parameters)

    def action_unknown(self) -> None:
        self._record(self._check.say_unknown, then=self.action_next)

    def action_finish(self) -> None:
        if self._check.answers:
            self.app.push_screen(ProposalScreen(self._check), self._after_proposal)
        else:
            self.dismiss()

    def _after_proposal(self, decision: Decision | None) -> None:
        if decision is Decision.UNDO:
            self.action_undo()
        elif decision is Decision.CONTINUE:
            self._check.make_time()
            self.action_next()
        else:
            self.dismiss()

    def _show_title(self) -> None:
        turn = self._check.turn
        self.query_one(TitleBar).show(
            self._check.title,
            topic_title(turn.card.topic) if turn else "",
            right=f"{clock_time(self._check.seconds_left)} left",
        )
