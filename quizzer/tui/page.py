"""What every full screen has: a title bar, a key bar, and `?`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from quizzer.errors import QuizzerError
from quizzer.tui.help import HelpScreen
from quizzer.tui.widgets.bars import KeyBar, TitleBar

ResultType = TypeVar("ResultType")


class Page(Screen[ResultType]):
    BINDINGS = [Binding("question_mark,f1", "help", show=False, priority=True)]
    HELP_KEY: ClassVar[str] = "?"
    HELP_NOTE: ClassVar[str] = ""

    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # widgets repaint themselves

    def compose(self) -> ComposeResult:
        yield TitleBar(self.title or "")
        with Vertical(id="stage"), Vertical(id="column"):
            yield from self.compose_page()
        yield KeyBar(self._own_bindings, self.HELP_KEY)

    def compose_page(self) -> ComposeResult:
        raise NotImplementedError

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(self._own_bindings, self.HELP_NOTE))

    @property
    def _own_bindings(self) -> list[Binding]:
        return [binding for binding in self.BINDINGS if isinstance(binding, Binding)]

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Leaves the screen as it was when the disk refuses, so the same key tries again."""
        try:
            yield
        except QuizzerError as error:
            self.notify(str(error), title="Not saved", severity="error", timeout=12, markup=False)
