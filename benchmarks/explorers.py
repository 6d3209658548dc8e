"""Times each explorer from a key press to the last frame that it causes.

Every control is swept from end to end. Then come the settings whose scenes were the slowest to
compute, out of all that there are. docs/reference/explorers.md has the results.
"""

import asyncio
import time
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from textual.events import Key

from quizzer.explorers import LISTINGS, Listing
from quizzer.explorers.explorer import Explorer
from quizzer.settings import Home
from quizzer.tui.app import QuizzerApp
from quizzer.tui.explore.screen import ExplorerScreen

SIZES = [(80, 24), (160, 50)]
SLOWEST_SETTINGS = 5
QUIET_SECONDS = 0.08  # with no frame for this long, the screen has settled


def now() -> tuple[float, float]:
    return time.perf_counter(), time.process_time()


class TimedApp(QuizzerApp):
    CSS_PATH = Path(__file__).parent.parent / "quizzer/tui/quizzer.tcss"
    last_frame = now()

    def _display(self, screen, renderable) -> None:
        # A headless app skips making the escape codes, which a real one must pay for.
        if renderable is not None:
            renderable.render_segments(self.console)
            self.last_frame = now()
        super()._display(screen, renderable)

    async def settle(self) -> None:
        frame = None
        while frame != self.last_frame or any(self.workers):
            frame = self.last_frame
            await asyncio.sleep(QUIET_SECONDS)

    async def time_key(self, key: str) -> tuple[float, float]:
        """Wall and CPU milliseconds."""
        before, pressed = self.screen.shown_values, now()
        self.post_message(Key(key, None))
        while self.screen.shown_values == before:
            await asyncio.sleep(QUIET_SECONDS)
        await self.settle()
        return tuple(
            1000 * (end - start) for start, end in zip(pressed, self.last_frame, strict=True)
        )


def slowest_settings(explorer: Explorer) -> list[dict]:
    names = [control.name for control in explorer.controls]
    timed, idle_sets, seen = [], set(), set()

    def without(idle: frozenset, setting: dict) -> tuple:
        return tuple(item for item in setting.items() if item[0] not in idle)

    for values in product(*(control.values for control in explorer.controls)):
        setting = dict(zip(names, values, strict=True))
        if any(without(idle, setting) in seen for idle in idle_sets):
            continue
        started = time.process_time()
        idle = explorer.scene(**setting).idle
        timed.append((time.process_time() - started, setting))
        idle_sets.add(idle)
        seen.add(without(idle, setting))
    return [setting for _, setting in sorted(timed, key=lambda t: -t[0])[:SLOWEST_SETTINGS]]


async def measure(home: Home, listing: Listing, slowest: list[dict], size: tuple) -> list[tuple]:
    screen = ExplorerScreen(listing)
    app, times = TimedApp(home, lambda: screen), []
    async with app.run_test(size=size):
        await app.settle()
        for slider in screen.sliders:
            screen.action_reset()
            slider.focus().place = 0
            await app.settle()
            times += [await app.time_key("right") for _ in slider.control.values[1:]]
        for setting in slowest:
            for slider in screen.sliders:
                slider.place = slider.control.values.index(setting[slider.control.name])
            first = screen.sliders[0].focus()
            step, key = (-1, "right") if first.place else (1, "left")
            first.place += step
            await app.settle()
            times.append(await app.time_key(key))
    return times


def main() -> None:
    print("Milliseconds from key to frame: median / worst")
    print(f"{'':12}{'size':>8}{'keys':>6}{'wall':>12}{'CPU':>12}")
    with TemporaryDirectory() as folder:
        for listing in LISTINGS:
            slowest = slowest_settings(listing.load())
            for size in SIZES:
                times = asyncio.run(measure(Home(Path(folder)), listing, slowest, size))
                wall, cpu = (f"{median(t):.0f} / {max(t):.0f}" for t in zip(*times, strict=True))
                shape = "{}×{}".format(*size)
                print(f"{listing.name:12}{shape:>8}{len(times):6}{wall:>12}{cpu:>12}", flush=True)


if __name__ == "__main__":
    main()
