"""Runs one explorer."""

import asyncio
import gc
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from quizzer import typeset
from quizzer.explorers import Explorable
from quizzer.explorers.explorer import Scene
from quizzer.picture import Plot
from quizzer.tui.explore.slider import Slider
from quizzer.tui.page import Page
from quizzer.tui.widgets.bars import TitleBar
from quizzer.tui.widgets.picture_view import PictureView

_WIDEST_LABELS = 22


class ExplorerScreen(Page[None]):
    CSS_PATH = "explore.tcss"
    AUTO_FOCUS = "Slider"
    BINDINGS = [
        Binding("right", "move(1)", "Change", key_display="←→", tooltip="Change the control"),
        Binding("left", "move(-1)", show=False),
        Binding("down", "choose(1)", "Choose", key_display="↑↓", tooltip="Choose a control"),
        Binding("up", "choose(-1)", show=False),
        Binding("home", "end(False)", show=False, key_display="home end", tooltip="Go to an end"),
        Binding("end", "end(True)", show=False),
        Binding("r", "reset", "Reset", tooltip="Put every control back"),
        Binding("escape,q", "dismiss", "Back", tooltip="Go back"),
    ]
    HELP_NOTE = (
        "With the mouse: click or drag a slider, or turn the wheel.\n"
        "A slider with a hollow knob changes nothing until another is moved."
    )

    def __init__(self, listing: Explorable) -> None:
        super().__init__()
        self._listing = listing
        self._explorer = listing.load()
        controls = self._explorer.controls
        label_width = max(len(control.label) for control in controls)
        value_width = max(len(each.show(value)) for each in controls for value in each.values)
        self.sliders = [Slider(control, label_width, value_width) for control in controls]
        self.shown_values = self._values
        self._first_scene = self._explorer.scene(**self.shown_values)
        self._views = [PictureView() for _ in self._first_scene.pictures]
        self._catching_up = False
        self.set_class(_wants_height(self._first_scene), "beside")

    def compose_page(self) -> ComposeResult:
        with Container(id="bench"):
            yield Horizontal(*self._views, id="pictures")
            with Container(id="panel"):
                yield Vertical(*self.sliders, Static(id="table"), id="controls")
                yield Static(id="readout")
        to_try = Content.assemble(("Try ", "bold $accent"), self._explorer.to_try)
        yield Static(to_try, id="to-try")

    def on_mount(self) -> None:
        self.query_one(TitleBar).show("Explore", self._listing.title)
        self._show(self._first_scene)
        # Frames make garbage fast, and a collection that walks every module takes 100 ms.
        gc.freeze()

    def on_unmount(self) -> None:
        gc.unfreeze()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or len(self.sliders) > 1

    def action_choose(self, step: int) -> None:
        self.set_focus(self.sliders[(self.sliders.index(self._chosen) + step) % len(self.sliders)])

    def action_move(self, step: int) -> None:
        self._chosen.place += step

    def action_end(self, far: bool) -> None:
        self._chosen.place = len(self._chosen.control.values) - 1 if far else 0

    def action_reset(self) -> None:
        for slider in self.sliders:
            slider.reset()

    def on_mouse_scroll_up(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(-1)

    @property
    def _chosen(self) -> Slider:
        return self.focused if isinstance(self.focused, Slider) else self.sliders[0]

    @property
    def _values(self) -> dict[str, Any]:
        return {slider.control.name: slider.value for slider in self.sliders}

    @on(Slider.Moved)
    def _follow_sliders(self) -> None:
        if not self._catching_up:
            self._catching_up = True
            self.run_worker(self._catch_up())

    async def _catch_up(self) -> None:
        """Draws one scene at a time from the latest values, so a held key builds no backlog."""
        while (values := self._values) != self.shown_values:
            self._show(await asyncio.to_thread(self._explorer.scene, **values))
            self.shown_values = values
        self._catching_up = False

    def _show(self, scene: Scene) -> None:
        for view, picture in zip(self._views, scene.pictures, strict=True):
            view.show(picture)
        for slider in self.sliders:
            slider.idle = slider.control.name in scene.idle
        table = self.query_one("#table", Static)
        table.display = bool(scene.table)
        if scene.table:
            table.update(typeset.render(scene.table))
        readout = self.query_one("#readout", Static)
        readout.styles.min_height = readout.size.height  # or the plots would jump as lines go
        readout.update(_readout(scene))


def _wants_height(scene: Scene) -> bool:
    """A lone plot with equal scales could not use the width that a panel below would leave it."""
    return [isinstance(each, Plot) and each.equal_scales for each in scene.pictures] == [True]


def _readout(scene: Scene) -> Content:
    width = max((len(label) for label, _ in scene.readout), default=0) + 2
    if width > _WIDEST_LABELS:  # each value then follows its label, and the line may wrap
        return Content("\n").join(
            Content.assemble((f"{label}  ", "$muted"), value) for label, value in scene.readout
        )
    return Content("\n").join(
        Content.assemble((label.ljust(width), "$muted"), value) for label, value in scene.readout
    )
