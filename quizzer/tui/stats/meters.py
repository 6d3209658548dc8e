"""A thin bar to a line, so that a long list stays a list."""

from textual.content import Content
from textual.widget import Widget

from quizzer.study.progress.charts import Meter, Meters

_SHORTEST, _LONGEST = 8, 60
_PARS_SHOWN = 2


class MetersView(Widget):
    def __init__(self, meters: Meters) -> None:
        super().__init__()
        self._meters = meters
        self._labels = [Content(meter.label) for meter in meters.rows]
        self.styles.height = len(meters.rows) + 1

    def render(self) -> Content:
        chart, width = self._meters, self.size.width
        text_width = max(len(chart.heading), *(len(meter.text) for meter in chart.rows))
        room = width - text_width - 5
        longest_label = max(label.cell_length for label in self._labels)
        label_width = max(1, min(longest_label, width // 2, room - _SHORTEST))
        cells = max(_SHORTEST, min(_LONGEST, room - label_width))
        par = cells // _PARS_SHOWN if chart.against_par else 0
        scale = f"{'par':>{par + 2}}" if par else f"0%{'100%':>{cells - 2}}"
        lines = [Content.styled(f"{'':{label_width}}  {scale:{cells}}  {chart.heading}", "$muted")]
        for label, meter in zip(self._labels, chart.rows, strict=True):
            label = label.truncate(label_width, ellipsis=True, pad=True)
            bar = _against_par(meter, cells, par) if par else _share(meter, cells)
            lines.append(Content("  ").join([label, bar, Content(meter.text)]))
        return Content("\n").join(lines)


def _share(meter: Meter, cells: int) -> Content:
    filled = round(cells * meter.value)
    return Content.assemble(("━" * filled, "$primary"), ("·" * (cells - filled), "$faint"))


def _against_par(meter: Meter, cells: int, par: int) -> Content:
    """Only a time over par crosses the line."""
    filled = max(1, round(par * meter.value))
    if meter.value <= 1:
        within = Content.assemble((("━" * filled).ljust(par), "$success"), ("│", "$muted"))
        return within.truncate(cells, pad=True)
    over = Content.styled("━" * par + "┿" + "━" * max(1, filled - par), "$accent")
    return over.truncate(cells, ellipsis=True, pad=True)
