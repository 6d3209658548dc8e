from collections.abc import Callable
from typing import Any

from textual.screen import Screen

from quizzer.errors import QuizzerError
from quizzer.settings import Home
from quizzer.tui.key_order import OrderedKeysApp
from quizzer.tui.page import Page
from quizzer.tui.themes import THEMES


class QuizzerApp(OrderedKeysApp[QuizzerError]):
    """Shows one screen, and ends when it closes. An error that ends it early is its result."""

    TITLE = "quizzer"
    CSS_PATH = "quizzer.tcss"
    ENABLE_COMMAND_PALETTE = False  # each page has its own, which does not search in the background
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]

    def __init__(self, home: Home, first_screen: Callable[[], Screen[Any]]) -> None:
        super().__init__()
        self._home = home
        self._first_screen = first_screen
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = home.settings().theme

    def on_mount(self) -> None:
        self.push_screen(self._first_screen(), lambda _: self.exit())

    def is_loading(self) -> bool:
        return super().is_loading() or (isinstance(self.screen, Page) and self.screen.is_opening)

    def action_switch_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        try:
            self._home.remember("theme", self.theme)
        except QuizzerError as error:
            self.notify(str(error), severity="warning", markup=False)
