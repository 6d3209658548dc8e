"""Handing the terminal over to a screen, and ending well when it is taken away."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from quizzer.cli.output import disconnect
from quizzer.settings import Home

_SECONDS_TO_CLOSE = 30


def show(first_screen: Callable[[], Any]) -> None:
    import asyncio

    from quizzer.tui.app import QuizzerApp

    def stop() -> None:
        try:
            asyncio.get_running_loop().call_soon_threadsafe(app.exit)  # which wakes an idle loop
        except RuntimeError:  # the screen is not up
            raise KeyboardInterrupt from None

    if isinstance(sys.stderr, io.TextIOWrapper):
        # Textual draws here, and counts on UTF-8.
        sys.stderr.reconfigure(encoding="utf-8", errors=sys.stderr.errors)
    app = QuizzerApp(Home.find(), first_screen)
    with when_told_to_stop(stop):
        error = app.run()
    if error:
        raise error
    if app.return_code:
        sys.exit(app.return_code)


def on_terminal() -> bool:
    are_attached = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return are_attached and os.environ.get("TERM") != "dumb"


@contextmanager
def when_told_to_stop(stop: Callable[[], None]) -> Iterator[None]:
    """On Ctrl+C, `kill` or a closed terminal, lets the command end as usual, with its backup."""
    import signal

    if sys.platform == "win32":
        yield
        return

    def handle(number: int, _frame: object) -> None:
        signal.alarm(_SECONDS_TO_CLOSE)  # which kills, should closing hang on a dead terminal
        if number == signal.SIGHUP:
            disconnect(0, 1, 2)
        stop()

    stops = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    earlier = {n: signal.signal(n, handle) for n in stops if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    finally:
        signal.alarm(0)
        for number, handler in earlier.items():
            signal.signal(number, handler)
