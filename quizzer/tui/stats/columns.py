"""Upright bars, each with its figure on top."""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from quizzer.study.progress.charts import Column, Forecast, Trend, short_date
from quizzer.tui.stats.axis import labels_at

_EIGHTHS = " ▁▂▃▄▅▆▇█"


class TrendView(Widget):
    def __init__(self, trend: Trend) -> None:
        super().__init__()
        self._columns = trend.columns

    def render(self) -> Content:
        width = 1 + max(6, *(len(text) for c in self._columns for text in (c.label, c.basis)))
        columns = self._columns[-max(1, (self.size.width + 1) // width) :]
        captions = [[column.label for column in columns]]
        if any(column.basis for column in columns):
            captions.insert(0, [column.basis for column in columns])
        lines = _bars(columns, 1, width, self.size.height - len(captions))
        for row in captions:
            lines.append(Content.styled(" ".join(c.center(width - 1) for c in row), "$muted"))
        return Content("\n").join(lines)


class ForecastView(Widget):
    def __init__(self, forecast: Forecast) -> None:
        super().__init__()
        self._cards = forecast.cards

    def render(self) -> Content:
        most = max(self._cards.values())
        margin = len(f"{most:,}") + 2
        width = max(1, min(4, (self.size.width - margin) // len(self._cards)))
        figures_fit = len(str(most)) < width
        columns = [
            Column("", count, str(count) if count and figures_fit else "")
            for count in self._cards.values()
        ]
        bars = _bars(columns, most, width, self.size.height - 1 + (not figures_fit))
        if not figures_fit:
            del bars[0]  # the row kept for the tallest bar's figure
        scale = {len(bars) - 1: "0 ┤", int(figures_fit): f"{most:,} ┤"}
        lines = [
            Content.assemble((scale.get(row, "│").rjust(margin), "$muted"), bar)
            for row, bar in enumerate(bars)
        ]
        dates = {
            margin + ahead * width: f"↑{short_date(day) if ahead else 'Today'}"
            for ahead, day in enumerate(self._cards)
            if ahead % 7 == 0
        }
        return Content("\n").join([*lines, Content.styled(labels_at(dates), "$muted")])


def _bars(columns: Sequence[Column], full: float, width: int, height: int) -> list[Content]:
    """Top row first. That row is only for figures."""

    def cell(column: Column, row: int) -> Content:
        # A value that is not zero always shows.
        eighths = max(round(8 * (height - 1) * column.value / full), column.value > 0) - 8 * row
        if eighths > 0:
            return Content.styled(_EIGHTHS[min(eighths, 8)] * max(1, width - 1), "$primary")
        return Content((column.text if eighths > -8 else "").center(max(1, width - 1)))

    between = Content(" " if width > 1 else "")
    return [between.join(cell(c, row) for c in columns) for row in reversed(range(max(height, 2)))]
