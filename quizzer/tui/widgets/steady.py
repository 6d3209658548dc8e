"""Widgets whose new size is painted once."""

from textual.containers import Vertical, VerticalScroll
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Static

# The layout itself sets `virtual_size`, and by default that asks for another layout and frame.


class SteadyStatic(Static):
    virtual_size = Reactive(Size(0, 0), repaint=False)


class SteadyVertical(Vertical):
    virtual_size = Reactive(Size(0, 0), repaint=False)


class SteadyScroll(VerticalScroll):
    virtual_size = Reactive(Size(0, 0), repaint=False)
