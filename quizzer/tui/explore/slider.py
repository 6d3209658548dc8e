"""One control, on one line: its name, a track, and its value."""

from typing import Any

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from quizzer.explorers.explorer import Control


class Slider(Widget, can_focus=True):
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Slider { height: 1; }
    Slider:focus { background: $primary 20%; }
    """

    place = reactive(0)
    idle = reactive(False)

    class Moved(Message):
        pass

    def __init__(self, control: Control, label_width: int, value_width: int) -> None:
        super().__init__()
        self.control = control
        self._label_width, self._value_width = label_width, value_width
        self.set_reactive(Slider.place, control.values.index(control.start))

    @property
    def value(self) -> Any:
        return self.control.values[self.place]

    def reset(self) -> None:
        self.place = self.control.values.index(self.control.start)

    def validate_place(self, place: int) -> int:
        return max(0, min(place, self._last_place))

    def watch_place(self) -> None:
        self.post_message(self.Moved())

    def render(self) -> Content:
        track = self._track
        knob = round(self.place / max(self._last_place, 1) * (len(track) - 1))
        text, lit = ("$muted", "$muted") if self.idle else ("$foreground", "$primary")
        return Content.assemble(
            ("› " if self.has_focus else "  ", "bold $accent"),
            (self.control.label.ljust(self._label_width), text),
            (" ◂", "$muted" if self.place else "$faint"),
            ("━" * knob + ("○" if self.idle else "●"), lit),
            ("─" * (len(track) - knob - 1), "$faint"),
            ("▸ ", "$muted" if self.place < self._last_place else "$faint"),
            (self.control.show(self.value), text if self.idle else "bold"),
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        track = self._track
        if event.x in track:
            self.capture_mouse()
            self._slide_to(event.x)
        elif event.x >= track.start - 2:
            self.place += 1 if event.x >= track.stop else -1

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._slide_to(event.x)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def on_mouse_scroll_up(self) -> None:
        self.screen.set_focus(self)  # the screen then turns the focused slider

    def on_mouse_scroll_down(self) -> None:
        self.screen.set_focus(self)

    def _slide_to(self, column: int) -> None:
        track = self._track
        self.place = round((column - track.start) / (len(track) - 1) * self._last_place)

    @property
    def _last_place(self) -> int:
        return len(self.control.values) - 1

    @property
    def _track(self) -> range:
        """Returns the columns that are left for the track between the label and the value."""
        start = self._label_width + 4
        return range(start, max(start + 2, self.size.width - self._value_width - 3))
