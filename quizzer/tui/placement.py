"""The placement check on screen."""

from collections.abc import Callable
from typing import Any

from textual.app import App

from quizzer.collection import Collection


def start_placement(app: App[Any], collection: Collection, then: Callable[[], object]) -> None:
    """Pushes the placement screens, and calls `then` when they close."""
    app.notify("The placement check is not built yet.")
    then()
