"""Runs a screen by keys, and reads back what a learner would see."""

from contextlib import asynccontextmanager

from textual.events import Key

from quizzer.tui.app import QuizzerApp


class Learner:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def burst(self, *keys):
        """All at once, as from a fast typist or a slow connection."""
        for key in keys:
            name = "colon" if key == ":" else key
            self.app.post_message(Key(name, key if len(key) == 1 else None))
        await self.settle()

    async def settle(self):
        await self.pilot.pause()
        while self.app.waiting_keys and self.app.is_running:
            await self.pilot.pause()
        await self.app.workers.wait_for_complete()
        await self.pilot.pause()

    async def enter(self, text):
        """Pastes all but the last character, since the pilot takes its time over each key."""
        self.app.focused.insert_text_at_cursor(text[:-1])
        await self.press(text[-1], "enter")

    @property
    def sees(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())


@asynccontextmanager
async def showing(collection, first_screen, size=(80, 24)):
    app = QuizzerApp(collection.home, first_screen)
    async with app.run_test(size=size, notifications=True) as pilot:
        learner = Learner(pilot)
        await learner.settle()
        yield learner
