"""Makes keys act in the order in which they were typed.

Textual sends a key to whichever widget has the focus when the key arrives, but runs its binding
only after it has bubbled up through each parent's queue. A key typed just behind Tab or Enter would
therefore overtake it. Here each key waits until the one before it has had its whole effect.
"""

import asyncio
from collections import deque
from typing import TypeVar

from textual.app import App
from textual.events import Event, Key, Paste
from textual.widgets import Input

# The group for workers whose result decides what the next key means, such as a search.
BEFORE_KEYS = "before-keys"
_SECONDS_BETWEEN_LOOKS = 0.005

ResultType = TypeVar("ResultType")


class OrderedKeysApp(App[ResultType]):
    def __init__(self) -> None:
        super().__init__()
        self.waiting_keys: deque[Key | Paste] = deque()
        self._is_releasing = False

    async def on_event(self, event: Event) -> None:
        if isinstance(event, Key | Paste) and not event.is_forwarded:
            self.waiting_keys.append(event)
            self._start_releasing()
        else:
            await super().on_event(event)

    def press_next(self, key: str) -> None:
        """Presses a key for the learner, ahead of any that they have typed since asking for it."""
        self.waiting_keys.appendleft(Key(key, None).set_sender(self))
        self._start_releasing()

    def is_loading(self) -> bool:
        return any(work.group == BEFORE_KEYS and not work.is_finished for work in self.workers)

    def _start_releasing(self) -> None:
        if not self._is_releasing:
            self._is_releasing = True
            self.call_later(self._release)

    async def _release(self) -> None:
        """Runs from the app's own queue, as bindings do, so no binding is half done."""
        if self._has_messages():
            await asyncio.sleep(0)
        elif self.is_loading() and not self._only_edits_text(self.waiting_keys[0]):
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        else:
            await super().on_event(self.waiting_keys.popleft())
        self._is_releasing = False
        if self.waiting_keys:
            self._start_releasing()

    def _has_messages(self) -> bool:
        widgets = (*self.screen_stack, *self.screen.walk_children())
        return self._peek_message() is not None or any(w.message_queue_size for w in widgets)

    def _only_edits_text(self, event: Key | Paste) -> bool:
        is_text = isinstance(event, Paste) or event.is_printable or event.key == "backspace"
        return is_text and isinstance(self.focused, Input)
