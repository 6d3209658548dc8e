"""The box in which a line of a derivation is typed."""

from collections.abc import Callable, Sequence

from textual.binding import Binding
from textual.events import Key

from quizzer.tui.widgets.line_input import AnswerInput


class BoardInput(AnswerInput):
    """Up and Down recall earlier lines, as in a shell. In an empty box, `?` is `:notation`."""

    BINDINGS = [Binding("up", "recall(-1)", show=False), Binding("down", "recall(1)", show=False)]

    def __init__(
        self, on_enter: Callable[[], object], written: Callable[[], Sequence[str]]
    ) -> None:
        super().__init__(on_enter)
        self._written = written
        self._recalled: list[str] = []  # the earlier lines as edited, and last of all the draft
        self._place = 0

    @property
    def unsent_line(self) -> str:
        """An earlier line that is only being looked at does not replace the draft."""
        is_looking = self._is_recalling and self.value in self._written()
        return self._recalled[-1] if is_looking else self.value

    @property
    def _is_recalling(self) -> bool:
        return self._place < len(self._recalled) - 1

    def start_with(self, text: str) -> None:
        self._recalled = []
        self._show(text)

    def clear_line(self) -> None:
        """Brings back the draft, if it was set aside for the line that has just been entered."""
        draft = self._recalled[-1] if self._is_recalling else ""
        self.start_with("" if draft in self._written() else draft)

    def action_recall(self, step: int) -> None:
        if not self._recalled:
            newest_first = dict.fromkeys(reversed(self._written()))
            earlier = [line for line in reversed(newest_first) if line != self.value]
            self._recalled, self._place = [*earlier, self.value], len(earlier)
        self._recalled[self._place] = self.value
        if 0 <= self._place + step < len(self._recalled):
            self._place += step
            self._show(self._recalled[self._place])

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return self._asks_for_guide(character) or super().check_consume_key(key, character)

    def on_key(self, event: Key) -> None:
        if self._asks_for_guide(event.character):
            event.prevent_default().stop()
            self.post_message(self.Commanded("notation"))

    def _asks_for_guide(self, character: str | None) -> bool:
        return character == "?" and not self.value

    def _show(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)
