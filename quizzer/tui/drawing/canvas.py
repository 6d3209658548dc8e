"""The area inside a plot's axes. A cell holds 2 × 4 Braille dots, which makes the dots square."""

import math
from collections.abc import Iterator
from itertools import pairwise

from quizzer.picture import Ink, Line, Markers, Note, Plot, Point, Shading
from quizzer.tui.drawing.cells import BLANK, Cell, Row, lettered, shaded

_BRAILLE = 0x2800
_DOT_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_DASH, _DASH_PERIOD = 3, 5  # in dots
_SLACK = 1e-9  # keeps a point on the edge from being rounded off the plot


class Canvas:
    """The ranges end at the middles of the outer cells, where the ticks are."""

    def __init__(self, plot: Plot, columns: int, rows: int) -> None:
        self._x_range, self._y_range = plot.x_range, plot.y_range
        self.columns, self.rows = columns, rows
        self._shades: list[list[Ink | None]] = [[None] * columns for _ in range(rows)]
        self._dots: dict[tuple[int, int], tuple[int, Ink]] = {}
        self._text: dict[tuple[int, int], Cell] = {}
        for layer in plot.layers:
            if isinstance(layer, Line):
                self._trace(layer)
            elif isinstance(layer, Markers):
                self._mark(layer)
            elif isinstance(layer, Shading):
                self._shade(layer)
        for layer in plot.layers:
            if isinstance(layer, Note):
                self._annotate(layer)

    def cell_at(self, point: Point) -> tuple[int, int]:
        across, down = self._fractions(point)
        return int(across * (self.columns - 1) + 0.5), int(down * (self.rows - 1) + 0.5)

    def cells(self) -> list[Row]:
        """Text covers lines, and lines cover hatching."""
        cells = [[shaded(shade) if shade else BLANK for shade in row] for row in self._shades]
        for (column, row), (bits, ink) in self._dots.items():
            shade = self._shades[row][column]
            cells[row][column] = Cell(chr(_BRAILLE + bits), ink, shade, faint=ink is Ink.GUIDE)
        for (column, row), text in self._text.items():
            cells[row][column] = text._replace(shade=self._shades[row][column])
        return cells

    def _fractions(self, point: Point) -> Point:
        """Returns how far across the plot the point is, and how far down."""
        (left, right), (bottom, top) = self._x_range, self._y_range
        x, y = map(float, point)
        return _fraction(x, left, right), _fraction(y, top, bottom)

    def _shows(self, point: Point) -> bool:
        return all(-_SLACK <= fraction <= 1 + _SLACK for fraction in self._fractions(point))

    def _trace(self, line: Line) -> None:
        for count, (x, y) in enumerate(self._dots_along(line)):
            if line.dashed and count % _DASH_PERIOD >= _DASH:
                continue
            cell = (x // 2, y // 4)
            bits, ink = self._dots.get(cell, (0, line.ink))
            # A cell has one colour, so a guide's dots would pass for part of the line.
            if ink is Ink.GUIDE and line.ink is not Ink.GUIDE:
                bits = 0
            self._dots[cell] = (bits | _DOT_BITS[x % 2][y % 4], line.ink)

    def _dots_along(self, line: Line) -> Iterator[tuple[int, int]]:
        wide, tall = 2 * (self.columns - 1), 4 * (self.rows - 1)
        last = None
        for start, end in pairwise(map(self._fractions, line.points)):
            if not (visible := _clipped(start, end)):
                continue
            (x0, y0), (x1, y1) = ((int(x * wide + 1), int(y * tall + 2)) for x, y in visible)
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)
            for step in range(steps + 1):
                dot = (round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps))
                if dot != last:
                    yield (last := dot)

    def _mark(self, markers: Markers) -> None:
        for point in filter(self._shows, markers.points):
            self._text[self.cell_at(point)] = Cell(markers.marker, markers.ink, bold=True)

    def _annotate(self, note: Note) -> None:
        """Puts a note at its point, or nearby if it would cover a marker or another note."""
        if not self._shows(note.at):
            return
        column, row = self.cell_at(note.at)
        letters = lettered(note.text, note.ink)[: self.columns]
        length = len(letters)
        first = -(length // 2) if note.centred else 0
        moves = [(first, 0), (2, 0), (-length - 1, 0), *((-length // 2, up) for up in (-1, 1))]
        places = [
            [(max(0, min(column + right, self.columns - length)) + at, y) for at in range(length)]
            for right, down in moves
            if 0 <= (y := row + down) < self.rows
        ]
        clearest = min(places, key=lambda cells: sum(cell in self._text for cell in cells))
        self._text.update(zip(clearest, letters, strict=True))

    def _shade(self, shading: Shading) -> None:
        if not len(shading.rows):
            return
        across = _nearest(self.columns, len(shading.rows[0]))
        for shades, down in zip(self._shades, _nearest(self.rows, len(shading.rows)), strict=True):
            for column, source in enumerate(across):
                shades[column] = shading.rows[down][source] or shades[column]


def _fraction(value: float, start: float, end: float) -> float:
    return (value - start) / (end - start) if end != start else 0.5


def _nearest(cells: int, samples: int) -> list[int]:
    """Finds which of `samples` equal strips the middle of each cell falls in."""
    return [min(cell * samples // max(cells - 1, 1), samples - 1) for cell in range(cells)]


def _clipped(start: Point, end: Point) -> tuple[Point, Point] | None:
    """Returns the part of a segment that is inside the unit square."""
    if all(0 <= fraction <= 1 for fraction in start + end):
        return start, end
    # Measured from the nearer end, since a far one leaves no precision for the square.
    if flipped := max(map(abs, start)) > max(map(abs, end)):
        start, end = end, start
    enters, leaves = 0.0, 1.0
    for origin, target in zip(start, end, strict=True):
        change = target - origin
        if not math.isfinite(change) or (change == 0 and not -_SLACK <= origin <= 1 + _SLACK):
            return None
        if change:
            near, far = sorted(((-_SLACK - origin) / change, (1 + _SLACK - origin) / change))
            enters, leaves = max(enters, near), min(leaves, far)
    if enters > leaves:
        return None

    def part_way(share: float) -> Point:
        x, y = (min(max(a + share * (b - a), 0), 1) for a, b in zip(start, end, strict=True))
        return x, y

    first, second = part_way(enters), part_way(leaves)
    return (second, first) if flipped else (first, second)
