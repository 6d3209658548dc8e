"""Study days, a week to a column."""

from datetime import date, timedelta

from textual.content import Content
from textual.widget import Widget

from quizzer.study.drill_record import monday_of
from quizzer.study.progress.charts import Calendar
from quizzer.tui.stats.axis import labels_at

_MARGIN, _KEY_WIDTH, _YEAR_WEEKS = 4, 13, 53
_REST = Content.styled("·", "$muted")
_LEVELS = [Content.styled(mark, "$primary") for mark in "▂▄▆"]
_WEEKDAYS = ("Mon", "", "Wed", "", "Fri", "", "Sun")


class CalendarView(Widget):
    def __init__(self, calendar: Calendar) -> None:
        super().__init__()
        self._calendar = calendar

    def render(self) -> Content:
        today, answers = self._calendar.today, self._calendar.answers
        weeks = min(_YEAR_WEEKS, max(1, (self.size.width - _MARGIN - _KEY_WIDTH) // 2))
        mondays = [monday_of(today) - timedelta(weeks=ago) for ago in reversed(range(weeks))]
        step = _step([count for day, count in answers.items() if day >= mondays[0]])

        def mark(day: date) -> Content:
            if day > today:
                return Content(" ")
            if day not in answers:
                return _REST
            return _LEVELS[min((answers[day] - 1) // step, len(_LEVELS) - 1)]

        months = {_MARGIN + 2 * n: f"{day:%b}" for n, day in enumerate(mondays) if day.day <= 7}
        lines = [Content.styled(labels_at(months), "$muted")]
        for weekday, (name, key) in enumerate(zip(_WEEKDAYS, _key(step), strict=True)):
            marks = Content(" ").join(mark(day + timedelta(days=weekday)) for day in mondays)
            lines.append(Content.assemble((name.ljust(_MARGIN), "$muted"), marks, "   ", key))
        return Content("\n").join(lines)


def _step(counts: list[int]) -> int:
    """Finds a round number that puts a typical day in the middle level."""
    typical = sorted(counts)[len(counts) // 2] if counts else 0
    return max(5, int(float(f"{typical * 2 / 3:.1g}")))


def _key(step: int) -> list[Content]:
    spans = ["none", f"1–{step}", f"{step + 1}–{2 * step}", f"over {2 * step}"]
    entries = [
        Content.assemble(mark, (f" {span}", "$muted"))
        for mark, span in zip([_REST, *_LEVELS], spans, strict=True)
    ]
    return [Content(), Content.styled("Answers", "$muted"), *entries, Content()]
