"""Handing the terminal over to a screen."""

import sys
from collections.abc import Callable
from typing import Any

from quizzer.settings import Home


def show(first_screen: Callable[[], Any]) -> None:
    from quizzer.tui.app import QuizzerApp

    app = QuizzerApp(Home.find(), first_screen)
    if error := app.run():
        raise error
    if app.return_code:
        sys.exit(app.return_code)


def on_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
