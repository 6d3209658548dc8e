"""Confirms a change to some cards, records it, and can take it back."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from quizzer.collection import Collection
from quizzer.collection.changes import Change
from quizzer.scheduling.events import Event
from quizzer.tui.browser.dialogs import Confirm
from quizzer.tui.key_order import BEFORE_KEYS
from quizzer.tui.page import Page

_SLOW_CARDS = 5000


class Changer:
    def __init__(self, page: Page[Any], collection: Collection, redraw: Callable[[], None]) -> None:
        self._page, self._collection, self._redraw = page, collection, redraw
        self._done: list[tuple[Change, list[Event]]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    def confirm(self, change: Change, subject: str) -> None:
        def answered(is_confirmed: bool | None) -> None:
            if is_confirmed:
                self.make(change)

        if change.card_ids:
            question = Confirm(change.action.name, f"{subject}\n\n{change.question}")
            self._page.app.push_screen(question, answered)
        else:
            self._say(change.action.needless)

    def make(self, change: Change) -> None:
        async def record() -> None:
            with self._page.saving():
                record_all, kind = self._collection.record_all, change.action.kind
                events = await asyncio.to_thread(record_all, change.card_ids, kind)
                self._done.append((change, events))
                if len(events) > 1:
                    self._say(f"{change.outcome}. Ctrl+Z undoes it.")
            self._redraw()

        if change.card_ids:
            self._start(record(), change)
        else:
            self._say(change.action.needless)

    def undo(self) -> None:
        change, events = self._done[-1]

        async def take_back() -> None:
            with self._page.saving():
                await asyncio.to_thread(self._collection.undo, events)
                self._done.pop()
                self._say(f"Undone: {change.outcome}.")
            self._redraw()

        self._start(take_back(), change)

    def _start(self, work: Coroutine[None, None, None], change: Change) -> None:
        if len(change.card_ids) >= _SLOW_CARDS:
            self._say(f"Saving {len(change.card_ids):,} cards…", seconds=600)
        self._page.run_worker(work, group=BEFORE_KEYS)

    def _say(self, message: str, seconds: float = 4) -> None:
        self._page.app.clear_notifications()
        self._page.notify(message, timeout=seconds, markup=False)
