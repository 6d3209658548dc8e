"""From a section of the report to its widgets."""

from collections.abc import Iterator

from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from quizzer.study.progress.charts import (
    Calendar,
    Forecast,
    Leeches,
    Meters,
    Mistakes,
    Section,
    Trend,
)
from quizzer.tui.leeches import LeechList
from quizzer.tui.stats.calendar import CalendarView
from quizzer.tui.stats.columns import ForecastView, TrendView
from quizzer.tui.stats.meters import MetersView
from quizzer.typeset import safe


def section_view(section: Section) -> Widget:
    view = VerticalGroup(*_parts(section), classes="section")
    view.set_class(isinstance(section.chart, Forecast | Trend | Leeches), "-stretches")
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
        case Leeches():
            yield LeechList(chart.cards)


def _mistakes(mistakes: Mistakes) -> Iterator[Widget]:
    for number, each in enumerate(mistakes.explained, 1):
        habit = each.habit
        times = "once" if habit.count == 1 else f"{habit.count} times"
        text = Content.assemble(
            (safe(each.place), "bold"), (f" · {times}\n", "$muted"), safe(each.message)
        )
        yield Horizontal(Static(str(number), classes="key"), Static(text), classes="mistake")
