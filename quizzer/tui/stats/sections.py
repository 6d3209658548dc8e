"""From a section of the report to its widgets."""

from collections.abc import Iterator

from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from quizzer.study.progress.charts import Calendar, Forecast, Meters, Mistakes, Section, Trend
from quizzer.tui.stats.calendar import CalendarView
from quizzer.tui.stats.columns import ForecastView, TrendView
from quizzer.tui.stats.meters import MetersView
from quizzer.typeset import one_line, safe


def section_view(section: Section) -> Widget:
    view = VerticalGroup(*_parts(section), classes="section")
    view.set_class(isinstance(section.chart, Forecast | Trend), "-stretches")
    view.border_title = section.title
    return view


def _parts(section: Section) -> Iterator[Widget]:
    if section.summary:
        yield Static(section.summary, classes="summary", markup=False)
    match chart := section.chart:
        case Calendar():
            yield CalendarView(chart)
        case Forecast():
            yield ForecastView(chart)
        case Trend():
            yield TrendView(chart)
        case Meters():
            yield MetersView(chart)
        case Mistakes():
            yield from _mistakes(chart)


def _mistakes(mistakes: Mistakes) -> Iterator[Widget]:
    for number, (habit, explanation) in enumerate(mistakes.explained, 1):
        times = "once" if habit.count == 1 else f"{habit.count} times"
        text = Content.assemble(
            (one_line(habit.skill.front), "bold"), (f" · {times}\n", "$muted"), safe(explanation)
        )
        yield Horizontal(Static(str(number), classes="key"), Static(text), classes="mistake")
