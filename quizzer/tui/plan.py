"""Sets the interview date, and shows the plan up to it."""

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from quizzer import typeset
from quizzer.collection import Collection
from quizzer.errors import QuizzerError
from quizzer.settings import PLAN_MINUTES
from quizzer.study.plan.inputs import set_plan, terms_of
from quizzer.study.plan.outlook import outlook
from quizzer.tui.page import Page
from quizzer.tui.widgets.line_input import LineInput

_INVITATION = (
    "Type the date of your interview and press Enter. Quizzer then shares out unseen cards, "
    "reviews, extra practice and mocks over the days, and the home screen shows each day's part."
)


class PlanScreen(Page[None]):
    TITLE = "Plan"
    BINDINGS = [
        Binding(
            "enter", "apply", "Plan", tooltip="Save the date and minutes; no date ends the plan"
        ),
        Binding("tab", "app.focus_next", "Next box", tooltip="Go between the two boxes"),
        Binding("down", "scroll(1)", "Scroll", key_display="↑↓", tooltip="Scroll"),
        Binding("up", "scroll(-1)", show=False),
        Binding("pagedown", "scroll(12)", show=False),
        Binding("pageup", "scroll(-12)", show=False),
        Binding("escape", "dismiss", "Back", tooltip="Go back"),
    ]

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self._date, self._minutes = LineInput(placeholder="YYYY-MM-DD"), LineInput()
        self._minutes.select_on_focus = True
        self._report = Static()

    def compose_page(self) -> ComposeResult:
        with Horizontal(id="terms"):
            yield from (
                Static("Interview date"),
                self._date,
                Static("Minutes a day"),
                self._minutes,
            )
        with VerticalScroll(can_focus=False):
            yield self._report

    def on_mount(self) -> None:
        terms = terms_of(self._collection)
        self._date.insert_text_at_cursor(str(terms.interview) if terms else "")
        self._minutes.insert_text_at_cursor(str(self._collection.settings.plan_minutes))
        self._work_out()

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    @on(Input.Submitted)
    def action_apply(self) -> None:
        minutes, (least, most) = self._minutes.value.strip()[:9], PLAN_MINUTES
        try:
            if not (minutes.isdecimal() and least <= int(minutes) <= most):
                raise QuizzerError(f"Minutes a day must be a whole number from {least} to {most}.")
            if not self._date.value.strip():
                self._collection.remember("interview_date", "")
            set_plan(self._collection, self._date.value.strip() or None, int(minutes))
        except QuizzerError as error:
            self._report.update(Content.styled(f"! {typeset.safe(str(error))}", "$warning"))
        else:
            self._work_out()

    @work(thread=True, exclusive=True)
    def _work_out(self) -> None:
        text = outlook(self._collection).markdown if terms_of(self._collection) else _INVITATION
        self.app.call_from_thread(self._report.update, typeset.render(text))
