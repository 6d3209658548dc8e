from collections.abc import Callable

from textual.events import Key
from textual.widgets import Input


class LineInput(Input):
    """A one-line box that keeps up with fast typing and lets `?` through to the screen."""

    def __init__(self, on_enter: Callable[[], object] | None = None, placeholder: str = "") -> None:
        super().__init__(placeholder=placeholder, compact=True, select_on_focus=False)
        self.cursor_blink = False
        self._at_once = {"enter": on_enter, "backspace": self.action_delete_left}

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character != "?" and super().check_consume_key(key, character)

    def on_key(self, event: Key) -> None:
        # As bindings, these would act only after the characters typed behind them.
        if action := self._at_once.get(event.key):
            event.stop()
            action()
