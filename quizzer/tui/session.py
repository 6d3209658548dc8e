"""The screen on which cards are asked, in a review or in practice."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from quizzer.errors import QuizzerError
from quizzer.explorers import Listing
from quizzer.explorers.related import related
from quizzer.scheduling import sm2
from quizzer.study.edited import show_edited
from quizzer.study.grading import BUTTONS, GRADE_NAMES
from quizzer.study.session import Session
from quizzer.study.summary import summarise
from quizzer.tui import card_actions
from quizzer.tui.page import Page
from quizzer.tui.summary import Afterwards, SummaryScreen
from quizzer.tui.widgets.answer_form import AnswerForm
from quizzer.tui.widgets.bars import TitleBar, progress
from quizzer.tui.widgets.board_form import BoardForm
from quizzer.tui.widgets.grade_bar import GradeBar
from quizzer.tui.widgets.problem_view import ProblemView

_SECONDS_TO_PAINT = 0.12


class Stage(Enum):
    EXAMPLE = auto()
    TYPING = auto()
    WRITING = auto()
    MARKED = auto()
    FRONT = auto()
    BACK = auto()
    OVER = auto()


_WORKS_IN = {
    "begin": {Stage.EXAMPLE},
    "submit": {Stage.TYPING},
    "write": {Stage.WRITING},
    "hint": {Stage.TYPING, Stage.WRITING},
    "give_up": {Stage.TYPING, Stage.WRITING},
    "next": {Stage.MARKED},
    "overrule": {Stage.MARKED},
    "reveal": {Stage.FRONT},
    "rate": {Stage.BACK},
    "skip": set(Stage) - {Stage.OVER},
    "suspend": set(Stage) - {Stage.OVER},
    "edit": set(Stage) - {Stage.OVER},
}


class SessionScreen(Page[None]):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter,space", "begin", "Try one"),
        Binding("enter", "submit", "Answer", tooltip="Next part; after the last, mark them all"),
        Binding("enter", "write", "Check line"),
        Binding("enter,space", "next", "Next"),
        Binding("space,enter", "reveal", "Show answer", tooltip="Turn a flashcard over, then Good"),
        Binding("space,enter", "rate('3')", "Good", key_display="space"),
        *(Binding(k, f"rate('{k}')", GRADE_NAMES[g], show=False) for k, g in BUTTONS.items()),
        Binding(
            "1",
            "overrule('1')",
            "Overrule",
            key_display="1-4",
            tooltip="Again, Hard, Good, Easy: grade a flashcard or overrule a mark",
        ),
        *(Binding(k, f"overrule('{k}')", GRADE_NAMES[g], show=False) for k, g in BUTTONS.items()),
        Binding("x", "explore", "Explore", tooltip="After a miss, try the idea on a live plot"),
        Binding(
            "ctrl+t", "hint", "Hint", tooltip="Show the next step; the grade is then at most Hard"
        ),
        Binding("ctrl+g", "give_up", "Give up", tooltip="Show the solution; counts as a miss"),
        Binding("ctrl+n", "skip", "Skip", tooltip="Leave this card until tomorrow"),
        Binding(
            "ctrl+z,u", "undo", "Undo", tooltip="Take back the last answer, skip or suspension"
        ),
        Binding(
            "ctrl+s", "suspend", "Suspend", show=False, tooltip="Suspend: stop asking this card"
        ),
        Binding("ctrl+e", "edit", "Edit", show=False, tooltip="Edit this card", priority=True),
        Binding("e", "edit", show=False),
        Binding("ctrl+o,o", "images", "Image", tooltip="Open this card's images"),
        Binding(
            "up", "scroll(-1)", show=False, key_display="↑ ↓", tooltip="Change part, or scroll"
        ),
        Binding("down", "scroll(1)", show=False),
        Binding("pageup", "scroll(-8)", show=False, key_display="pgup pgdn", tooltip="Scroll"),
        Binding("pagedown", "scroll(8)", show=False),
        Binding(
            "escape,q",
            "finish",
            "Finish",
            id="quit",
            tooltip="Stop here; every answer is already saved",
        ),
    ]
    HELP_NOTE = (
        "The answer box is a calculator: 13/16, 81.25%, 2√2, -ln(0.659), e^-2.\n"
        "Give at least two significant figures. log is the natural log.\n"
        "It also takes :hint, :giveup, :skip, :suspend, :undo, :edit and :quit."
    )

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.stage = Stage.OVER
        self._view = ProblemView()
        self._form = AnswerForm()
        self._board_form = BoardForm()
        self._grade = GradeBar()

    def compose_page(self) -> ComposeResult:
        yield from (self._view, self._form, self._board_form, self._grade)

    def on_mount(self) -> None:
        self.action_next()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "undo":
            return self.session.can_undo
        if action == "explore":
            return self._explorer is not None
        if action == "images":
            turn = self.session.turn
            return bool(turn and card_actions.images_of(turn.card, with_back=self._shows_back))
        return action not in _WORKS_IN or self.stage in _WORKS_IN[action]

    @property
    def _shows_back(self) -> bool:
        return self.stage in (Stage.BACK, Stage.MARKED)

    @property
    def _explorer(self) -> Listing | None:
        """Grading a flashcard moves on, so its explorer is offered beside the answer."""
        turn = self.session.turn
        if turn is None or not self._shows_back:
            return None
        return None if turn.result and sm2.passes(turn.result.grade) else related(turn.card)

    def action_next(self) -> None:
        self.session.advance()
        self._show_turn()
        self.set_timer(_SECONDS_TO_PAINT, self._prepare_next)

    def action_begin(self) -> None:
        self.session.leave_example()
        self._show_turn()

    def action_reveal(self) -> None:
        self._view.show_back(self.session.current.problem)
        self._grade.offer(self.session)
        self._enter(Stage.BACK)

    def action_hint(self) -> None:
        turn = self.session.current
        if turn.board:
            self._view.show_board(turn.problem, turn.board, turn.hint_at_board())
        elif turn.take_hint():
            self._view.show_question(turn.problem, turn.hint_steps)
        else:
            self.notify("That was the last hint. Ctrl+G or :giveup shows the solution.")

    @on(AnswerForm.Completed)
    def action_submit(self) -> None:
        with self.saving():
            if unclear := self.session.submit():
                self._form.ask_again(unclear.part_id, unclear.message)
            elif self.session.brisk and self.session.current.is_right:
                term = self.session.current.problem.parts[0].terms[0]
                self.action_next()
                self._form.border_title = Content.styled(f"✓ Right: {term.name}", "$success")
            else:
                self._show_turn()

    @on(BoardForm.Written)
    def action_write(self) -> None:
        if self.stage is Stage.WRITING and (board := self.session.current.board):
            self._show_turn()
            if board.finished:
                self._record(self.session.leave_board, then=self._show_turn)

    def action_give_up(self) -> None:
        self._record(self.session.give_up, then=self._show_turn)

    def action_rate(self, key: str) -> None:
        self._record(lambda: self.session.rate(BUTTONS[key]), then=self.action_next)

    def action_overrule(self, key: str) -> None:
        self._record(lambda: self.session.overrule(BUTTONS[key]), then=self._show_turn)

    def action_skip(self) -> None:
        self._record(self.session.skip, then=self.action_next)

    def action_suspend(self) -> None:
        with self.saving():
            self.session.suspend()
            self.notify("Suspended. Ctrl+Z takes that back.", timeout=2)
            self.action_next()

    def action_undo(self) -> None:
        self._record(self.session.undo, then=self._show_turn)

    def action_edit(self) -> None:
        collection, turn = self.session.collection, self.session.current
        if edited := card_actions.edit(self, collection, turn.card):
            show_edited(collection, turn, edited)
            if self.stage is Stage.BACK:
                self.action_reveal()
            else:
                self._show_turn()

    def action_images(self) -> None:
        card_actions.view_images(self, self.session.current.card, with_back=self._shows_back)

    def action_explore(self) -> None:
        from quizzer.tui.explore.screen import ExplorerScreen

        assert self._explorer is not None
        turn, clock = self.session.current, self.session.collection.clock
        left_at = clock()

        def discount_time_away(_: None) -> None:
            turn.asked_at += clock() - left_at

        self.app.push_screen(ExplorerScreen(self._explorer), discount_time_away)

    def action_scroll(self, lines: int) -> None:
        self._view.scroll_relative(y=lines, animate=False)

    def action_finish(self) -> None:
        if self.session.turn and not self.session.answered:
            self.dismiss()
            return
        summary = SummaryScreen(self.session.title, summarise(self.session), self.session.can_undo)
        self.app.push_screen(summary, self._after_summary)

    def _prepare_next(self) -> None:
        with suppress(QuizzerError):  # it is met again, and reported, when the card is asked
            self.session.prepare_next()

    def _after_summary(self, choice: Afterwards | None) -> None:
        if choice is Afterwards.UNDO:
            self.action_undo()
        else:
            self.dismiss()

    def _record(self, change: Callable[[], object], then: Callable[[], None]) -> None:
        with self.saving():
            change()
            then()

    def _show_turn(self) -> None:
        turn = self.session.turn
        if turn is None:
            self._enter(Stage.OVER)
            self.action_finish()
        elif turn.example:
            self._view.show_example(turn.example)
            self._enter(Stage.EXAMPLE)
        elif turn.result:
            if turn.board:
                self._view.show_board_marked(turn.problem, turn.board)
            else:
                self._view.show_marked(turn.problem, turn.result.marks, turn.confused_terms)
            self._grade.announce(self.session)
            self._enter(Stage.MARKED)
        elif turn.board:
            self._view.show_board(turn.problem, turn.board)
            self._enter(Stage.WRITING)
        else:
            self._view.show_question(turn.problem, turn.hint_steps)
            self._enter(Stage.FRONT if turn.problem.self_graded else Stage.TYPING)

    def _enter(self, stage: Stage) -> None:
        self.stage = stage
        self._form.display = stage is Stage.TYPING
        self._board_form.display = stage is Stage.WRITING
        self._grade.display = stage in (Stage.MARKED, Stage.BACK)
        if stage is Stage.TYPING:
            self._form.ask(self.session.current.problem, self.session.current.typed)
        elif stage is Stage.WRITING and (board := self.session.current.board):
            self._board_form.ask(board)
        else:
            self.set_focus(None)
        self._form.border_title = ""
        self._show_title()
        self.refresh_bindings()

    def _show_title(self) -> None:
        session, turn = self.session, self.session.turn
        done, left = len(session.answered), session.remaining
        self.query_one(TitleBar).show(
            session.title,
            *((turn.problem.title, turn.standing) if turn else ()),
            right=f"{done} answered" if left is None else progress(done, done + left),
        )
