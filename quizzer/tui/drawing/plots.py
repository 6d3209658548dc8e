"""A plot's frame: its heading, axes and legend, fitted round the canvas."""

from quizzer.picture import Ink, Line, Markers, Plot
from quizzer.tui.drawing.canvas import Canvas
from quizzer.tui.drawing.cells import Row, flowed, gap, lettered, shortened
from quizzer.tui.drawing.ticks import ticks

_AXIS_ROWS = 2
_LEAST_ROWS = 4
_COLUMNS_A_TICK = 8
_ROWS_A_TICK = 2.5
_MOST_Y_TICKS = 9


def draw_plot(plot: Plot, width: int, height: int) -> list[Row]:
    heading, legend = _heading(plot, width), _legend(plot)
    room = height - len(heading) - _AXIS_ROWS
    body = _body(plot, width, room)
    if legend:
        in_one_row = flowed(legend, 10**6)[0]
        used = max(map(len, body))
        if used + 2 + max(map(len, legend)) <= width and len(legend) <= len(body):
            for place, entry in enumerate(legend):
                body[place] += gap(used + 2 - len(body[place])) + entry
        elif heading and len(heading[-1]) + 3 + len(in_one_row) <= width:
            heading[-1] += gap(max(3, used - len(heading[-1]) - len(in_one_row))) + in_one_row
        else:
            below = flowed(legend, width)[: max(room - _LEAST_ROWS, 0)]
            body = _body(plot, width, room - len(below)) + below
    rows = heading + body
    indent = gap((width - max(map(len, rows))) // 2)
    return [indent + row for row in rows]


def _heading(plot: Plot, width: int) -> list[Row]:
    title = lettered(plot.title, bold=True)
    y_label = lettered(plot.y_label and f"↑ {plot.y_label}", Ink.GUIDE)
    together = flowed(filter(None, [y_label, title]), width)
    return together[::-1]  # when they need two rows, the label stays beside its axis


def _legend(plot: Plot) -> list[Row]:
    entries: list[Row] = []
    for layer in plot.layers:
        if isinstance(layer, Line | Markers) and layer.label and len(layer.points):
            if isinstance(layer, Markers):
                sample = lettered(layer.marker, layer.ink, bold=True)
            else:
                sample = lettered("╌╌" if layer.dashed else "──", layer.ink)
            if (entry := sample + lettered(f" {layer.label}")) not in entries:
                entries.append(entry)
    return entries


def _body(plot: Plot, width: int, rows: int) -> list[Row]:
    """Draws the canvas with an axis to its left and another below it."""
    rows = max(rows, 2)
    y_ticks = _y_ticks(plot, rows)
    margin = max(map(len, y_ticks.values()))
    columns, true_rows = _area(plot, max(width - margin - 1, 2), rows)
    if true_rows < rows:
        return _body(plot, width, true_rows)
    canvas = Canvas(plot, columns, rows)
    labels = {canvas.cell_at((plot.x_range[0], y))[1]: text for y, text in y_ticks.items()}
    body = [
        lettered(labels.get(row, "").rjust(margin) + "│┤"[row in labels], Ink.GUIDE) + cells
        for row, cells in enumerate(canvas.cells())
    ]
    return body + _x_axis(plot, canvas, margin)


def _y_ticks(plot: Plot, rows: int) -> dict[float, str]:
    return ticks(plot.y_range, min(int(rows / _ROWS_A_TICK) + 1, _MOST_Y_TICKS))


def _area(plot: Plot, columns: int, rows: int) -> tuple[int, int]:
    """Takes all the room or, for equal scales, the largest part that has the right shape."""
    across, up = (abs(high - low) for low, high in (plot.x_range, plot.y_range))
    if not (plot.equal_scales and across and up):
        return columns, rows
    columns_a_row = 2 * across / up
    rows = max(2, min(rows, int((columns - 1) / columns_a_row) + 1))
    return max(2, min(columns, round((rows - 1) * columns_a_row) + 1)), rows


def _x_axis(plot: Plot, canvas: Canvas, margin: int) -> list[Row]:
    width = margin + 1 + canvas.columns
    axis = list(" " * margin + "└" + "─" * canvas.columns)
    numbers = ""
    for x, text in ticks(plot.x_range, canvas.columns // _COLUMNS_A_TICK + 2).items():
        column = margin + 1 + canvas.cell_at((x, plot.y_range[0]))[0]
        start = max(0, min(column - len(text) // 2, width - len(text)))
        if start > len(numbers) or not numbers:
            axis[column] = "┬"
            numbers = numbers.ljust(start) + text
    # The label rides on the axis, which saves a row.
    label = lettered(plot.x_label and f" {plot.x_label} →", Ink.GUIDE)
    label = shortened(label, max(canvas.columns, 1))
    line = lettered("".join(axis[: width - len(label)]), Ink.GUIDE)
    return [line + label, lettered(numbers, Ink.GUIDE)]
