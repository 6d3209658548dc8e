"""One problem at any stage: the question, hints, the verdicts and the solution."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.visual import VisualType
from textual.widgets import Static

from quizzer import typeset
from quizzer.answers import Mark, Verdict
from quizzer.derivations import Whiteboard
from quizzer.picture import Picture
from quizzer.problem import Part, Problem, Step, Term
from quizzer.study.grading import VERDICT_SIGNS
from quizzer.tui.widgets.board_lines import board_lines
from quizzer.tui.widgets.picture_panel import PicturePanel, Placement
from quizzer.tui.widgets.steady import SteadyScroll, SteadyStatic

_COLOURS = {Verdict.RIGHT: "$success", Verdict.FOLLOW_THROUGH: "$warning"}
_NARROWEST_LINE = 76


class ProblemView(SteadyScroll, can_focus=False, inherit_bindings=False):
    """It takes the focus only while a picture is behind its key."""

    BINDINGS = [
        Binding("p", "swap_picture", show=False),
        Binding("escape", "close_picture", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._prompt = SteadyStatic(id="prompt")
        self._verdicts = SteadyStatic(classes="section")
        self._working = SteadyStatic(classes="section")
        self._panel = PicturePanel()
        self._picture: Picture | None = None
        self._solved = False  # else the picture is a sketch, and letters belong to the answer box
        self._swapped = False
        self._placed_for: Size | None = None
        # When not all fit: the section to start from, or None to show the end.
        self._leading: Static | None = self._prompt
        self._brought_up: object = None

    def compose(self) -> ComposeResult:
        yield from (self._prompt, self._verdicts, self._working, self._panel)

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, self._after_layout)

    def show_question(self, problem: Problem, hints: Sequence[Step] = ()) -> None:
        self._prompt.update(typeset.render(problem.prompt))
        self._prompt.set_class(problem.self_graded, "-roomy")
        self._verdicts.display = self._working.display = False
        self._leading, self._brought_up = self._prompt, None
        if hints:
            self._fill(self._working, "Hints", _numbered(hints, last_value=False))
            self._leading = self._working
        self._illustrate(problem.sketch, solved=False)

    def show_back(self, problem: Problem) -> None:
        self.show_question(problem)
        self._fill(self._working, "Answer", typeset.render(problem.back))
        self._leading = self._working

    def show_example(self, problem: Problem) -> None:
        self.show_question(problem)
        keys = (Content.assemble(p.prompt, "  ", (p.shown_in_full, "bold")) for p in problem.parts)
        self._fill(self._verdicts, "Answers", Content("\n").join(keys))
        self._fill(self._working, "Solution", _numbered(problem.steps))
        self._illustrate(problem.picture, solved=True)

    def show_marked(
        self, problem: Problem, marks: Iterable[Mark], confused: Sequence[Term]
    ) -> None:
        self.show_question(problem)
        by_part = {mark.part_id: mark for mark in marks}
        verdicts = (_verdict(part, by_part.get(part.id)) for part in problem.parts)
        self._fill(self._verdicts, "Marks", Content("\n").join(verdicts))
        if confused:
            self._fill(self._working, "Tell them apart", _side_by_side(confused))
        elif not problem.steps:
            self._fill(self._working, "Answer", typeset.render(problem.back))
        elif not problem.parts[0].terms:
            self._fill(self._working, "Solution", _numbered(problem.steps))
        self._leading = self._verdicts
        self._illustrate(problem.picture, solved=True)

    def show_board(self, problem: Problem, board: Whiteboard, hint: str = "") -> None:
        self.show_question(problem)
        self._fill(self._verdicts, "Whiteboard", board_lines(board, hint))
        self._leading = None

    def show_board_marked(self, problem: Problem, board: Whiteboard) -> None:
        self.show_board(problem, board)
        self._verdicts.border_title = "✓ Finished" if board.finished else "✗ Not finished"
        self._fill(self._working, "One route", _numbered(problem.steps))
        self._leading = self._working

    def action_swap_picture(self) -> None:
        self._swapped = not self._swapped
        self._place_picture()

    def action_close_picture(self) -> None:
        if not self._swapped:
            raise SkipAction  # on to the screen, which finishes
        self.action_swap_picture()

    def _illustrate(self, picture: Picture | None, *, solved: bool) -> None:
        if picture or self._picture:
            self._picture, self._solved, self._swapped = picture, solved, False
            self._place_picture()

    def _place_picture(self) -> None:
        """On a small screen the marks and the solution need every row, so the picture waits."""
        self._placed_for = self.screen.size
        placement = Placement.on(self.screen.size)
        behind_key = bool(self._picture) and self._solved and placement is Placement.INSTEAD
        self._swapped &= behind_key
        shown = bool(self._picture) and (self._swapped or placement is not Placement.INSTEAD)
        self._panel.show(self._picture if shown else None)
        for each in Placement:
            self.screen.set_class(shown and each is placement, each)

        name = "Picture" if self._solved else "Sketch"
        self._panel.border_title = _with_key(name, "Solution") if behind_key else name
        if self._picture and self._solved:
            self._working.border_title = (
                _with_key("Solution", "Picture") if behind_key else "Solution"
            )
        self.can_focus = behind_key
        if behind_key:
            self.focus(scroll_visible=False)
        elif self.screen.focused is self:
            self.screen.set_focus(None)

    def _after_layout(self, _screen: object) -> None:
        if self._picture and self._placed_for != self.screen.size:
            self._place_picture()
        self._bring_up_leading()

    def _fill(self, section: Static, title: str, content: VisualType) -> None:
        section.border_title = title
        section.update(content)
        section.display = True

    def _bring_up_leading(self) -> None:
        """Waits for the layout, since only then is it known where the section starts."""
        leading = self._panel if self._swapped else self._leading
        top = leading.virtual_region.y if leading else self.max_scroll_y
        wanted = (top, self.virtual_size, self.size)
        if wanted != self._brought_up:  # else the learner has scrolled, and that stands
            self._brought_up = wanted
            self.scroll_to(y=top, animate=False, immediate=True)


def _with_key(title: str, other: str) -> Content:
    return Content.assemble(title, (" ── ", "$faint"), ("p", "bold $accent"), f" {other}")


def _numbered(steps: Sequence[Step], *, last_value: bool = True) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for number, step in enumerate(steps, 1):
        with_value = last_value or number < len(steps)
        table.add_row(str(number), typeset.step_line(step, with_value=with_value))
    return table


def _side_by_side(terms: Sequence[Term]) -> Table:
    table = Table.grid(padding=(0, 3), expand=True)
    for _ in terms:
        table.add_column(ratio=1)
    table.add_row(*(Text(term.name, "bold") for term in terms))
    table.add_row(*(typeset.render(term.definition) for term in terms))
    return table


def _verdict(part: Part, mark: Mark | None) -> Content:
    key = Content.assemble(("answer ", "$muted"), (part.shown_in_full, "bold"))
    if mark is None:
        return Content.assemble(("✗ Not answered", "bold $error"), f"  {part.prompt}\n  ", key)
    colour = _COLOURS.get(mark.verdict, "$error")
    heading = Content.assemble((VERDICT_SIGNS[mark.verdict], f"bold {colour}"), f"  {part.prompt}")
    if mark.verdict is Verdict.RIGHT:
        return Content.assemble(heading, "  ", (part.shown_in_full, "bold"))
    yours = Content.assemble(("you ", "$muted"), typeset.safe(mark.read_as or mark.typed))
    answers = Content.assemble("  ", yours, "   ", key)
    fits_beside = heading.cell_length + answers.cell_length < _NARROWEST_LINE
    comparison = Content.assemble(heading, " " if fits_beside else "\n", answers)
    if not mark.message:
        return comparison
    return Content.assemble(comparison, "\n  ", (typeset.safe(mark.message), colour))
