"""One problem at any stage: the question, hints, the verdicts and the solution."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.visual import VisualType
from textual.widgets import Static

from quizzer import typeset
from quizzer.answers import Mark, Verdict
from quizzer.derivations import Whiteboard
from quizzer.problem import Part, Problem, Step, Term
from quizzer.study.grading import VERDICT_SIGNS
from quizzer.tui.widgets.board_lines import board_lines

_COLOURS = {Verdict.RIGHT: "$success", Verdict.FOLLOW_THROUGH: "$warning"}


class ProblemView(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self._prompt = Static(id="prompt")
        self._verdicts = Static(classes="section")
        self._working = Static(classes="section")
        # When not all fit: the section to start from, or None to show the end.
        self._leading: Static | None = self._prompt
        self._brought_up: object = None

    def compose(self) -> ComposeResult:
        yield from (self._prompt, self._verdicts, self._working)

    def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, self._bring_up_leading)

    def show_question(self, problem: Problem, hints: Sequence[Step] = ()) -> None:
        self._prompt.update(typeset.render(problem.prompt))
        self._prompt.set_class(problem.self_graded, "-roomy")
        self._verdicts.display = self._working.display = False
        self._leading, self._brought_up = self._prompt, None
        if hints:
            self._fill(self._working, "Hints", _numbered(hints, last_value=False))
            self._leading = self._working

    def show_back(self, problem: Problem) -> None:
        self.show_question(problem)
        self._fill(self._working, "Answer", typeset.render(problem.back))
        self._leading = self._working

    def show_example(self, problem: Problem) -> None:
        self.show_question(problem)
        keys = (Content.assemble(p.prompt, "  ", (p.shown_in_full, "bold")) for p in problem.parts)
        self._fill(self._verdicts, "Answers", Content("\n").join(keys))
        self._fill(self._working, "Solution", _numbered(problem.steps))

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

    def show_board(self, problem: Problem, board: Whiteboard, hint: str = "") -> None:
        self.show_question(problem)
        self._fill(self._verdicts, "Whiteboard", board_lines(board, hint))
        self._leading = None

    def show_board_marked(self, problem: Problem, board: Whiteboard) -> None:
        self.show_board(problem, board)
        self._verdicts.border_title = "✓ Finished" if board.finished else "✗ Not finished"
        self._fill(self._working, "One route", _numbered(problem.steps))
        self._leading = self._working

    def _fill(self, section: Static, title: str, content: VisualType) -> None:
        section.border_title = title
        section.update(content)
        section.display = True

    def _bring_up_leading(self, _screen: object) -> None:
        """Waits for the layout, since only then is it known where the section starts."""
        top = self._leading.virtual_region.y if self._leading else self.max_scroll_y
        wanted = (top, self.virtual_size, self.size)
        if wanted != self._brought_up:  # else the learner has scrolled, and that stands
            self._brought_up = wanted
            self.scroll_to(y=top, animate=False, immediate=True)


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
    comparison = Content.assemble(heading, "\n  ", yours, "   ", key)
    if not mark.message:
        return comparison
    return Content.assemble(comparison, "\n  ", (typeset.safe(mark.message), colour))
