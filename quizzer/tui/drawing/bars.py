"""Horizontal bars, to either side of zero."""

from quizzer.picture import Bar, Bars, Ink
from quizzer.tui.drawing.cells import Row, gap, lettered, shortened

_EIGHTHS = " ▏▎▍▌▋▊▉"
_LONGEST = 60


def draw_bars(chart: Bars, width: int, height: int) -> list[Row]:
    rows = [shortened(lettered(chart.title, bold=True), width)] if chart.title else []
    if not chart.bars:
        return rows
    label_width = min(max(len(bar.label) for bar in chart.bars), width // 2)
    text_width = max(len(bar.text) for bar in chart.bars)
    room = max(1, min(width - label_width - text_width - 3, _LONGEST))
    values = [bar.value for bar in chart.bars]
    low, high = min(0, *values), max(chart.full or 0, *values)
    scale = room / (high - low) if high > low else 0
    left = round(-low * scale)
    spaced = len(rows) + 2 * len(chart.bars) <= height
    for place, bar in enumerate(chart.bars):
        if spaced and place:
            rows.append(gap(label_width + 1 + left) + lettered("│", Ink.GUIDE))
        label = shortened(lettered(bar.label.rjust(label_width)), label_width)
        value = lettered(bar.text.rjust(text_width))
        rows.append(label + gap(1) + _bar(bar, scale, left, room - left) + gap(1) + value)
    if len(rows) > height > 0:
        rows[height - 1 :] = [lettered(f"… and {len(rows) - height + 1} more", Ink.GUIDE)]
    return rows


def _bar(bar: Bar, scale: float, left: int, right: int) -> Row:
    # A value that is not zero always shows.
    whole, eighths = divmod(max(round(8 * abs(bar.value) * scale), bar.value != 0), 8)
    leftward = rightward = ""
    if bar.value < 0:
        leftward = ("▐" if eighths > 2 else "▕" if eighths else "") + "█" * whole
    else:
        rightward = "█" * whole + _EIGHTHS[eighths]
    return (
        lettered(leftward[max(len(leftward) - left, 0) :].rjust(left), bar.ink)
        + lettered("│", Ink.GUIDE)
        + lettered(rightward[:right].ljust(right), bar.ink)
    )
