"""Shows a plot or some bars, at whatever size it is given."""

from itertools import groupby
from operator import attrgetter

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from quizzer.picture import Ink, Picture, Plot
from quizzer.tui.drawing.bars import draw_bars
from quizzer.tui.drawing.cells import Row, gap
from quizzer.tui.drawing.plots import draw_plot

_THEME_COLOURS = {
    None: "foreground",
    Ink.FIRST: "primary",
    Ink.SECOND: "accent",
    Ink.THIRD: "success",
    Ink.FOCUS: "foreground",
    Ink.GUIDE: "muted",
}
_TINT, _HATCH, _FAINT = 0.14, 0.28, 0.7  # how much of the colour is mixed into the paper

_Look = tuple[Ink | None, Ink | None, bool, bool]
_look = attrgetter("ink", "shade", "bold", "faint")


class PictureView(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "PictureView { width: 1fr; height: 1fr; }"

    def __init__(self, picture: Picture | None = None) -> None:
        super().__init__()
        self.picture = picture
        self._strips: list[Strip] = []
        self._drawn_at: Size | None = None
        self._looks: dict[_Look, Style] = {}

    def show(self, picture: Picture | None) -> None:
        self.picture = picture
        self._drawn_at = None
        self.refresh()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._looks.clear()
        self._drawn_at = None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_at != (size := self.size):
            self._drawn_at = size
            rows = self._draw(*size)
            rows += [[]] * (size.height - len(rows))
            self._strips = [self._strip(row, size.width) for row in rows]
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(0)

    def _strip(self, row: Row, width: int) -> Strip:
        segments = [
            Segment("".join([cell.character for cell in run]), self._style(look))
            for look, run in groupby(row[:width] + gap(width - len(row)), _look)
        ]
        return Strip(segments, width)

    def _draw(self, width: int, height: int) -> list[Row]:
        if isinstance(self.picture, Plot):
            return draw_plot(self.picture, width, height)
        return draw_bars(self.picture, width, height) if self.picture else []

    def _style(self, look: _Look) -> Style:
        if look not in self._looks:
            ink, shade, bold, faint = look
            paper = self.background_colors[1]
            ground = paper.blend(self._colour(shade), _TINT) if shade else paper
            colour = self._colour(ink)
            if faint:
                colour = paper.blend(self._colour(ink or shade), _FAINT if ink else _HATCH)
            self._looks[look] = Style(
                color=colour.rich_color, bgcolor=ground.rich_color, bold=bold or ink is Ink.FOCUS
            )
        return self._looks[look]

    def _colour(self, ink: Ink | None) -> Color:
        return Color.parse(self.app.theme_variables[_THEME_COLOURS[ink]])
