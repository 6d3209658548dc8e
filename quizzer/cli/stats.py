"""Progress: a screen on a terminal, else text, or JSON."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from quizzer.cli.cards import open_collection
from quizzer.cli.leeches import leech_record, leech_text
from quizzer.cli.output import emit, json_option, wrapped
from quizzer.cli.records import Record
from quizzer.cli.screens import on_terminal, show

if TYPE_CHECKING:
    from quizzer.study.progress.charts import Chart
    from quizzer.study.progress.measures import Progress

_DAYS_LISTED = 14


@click.command()
@click.option("--plain", is_flag=True, help="Print text, for screen readers and pipes.")
@json_option
def stats(plain: bool, as_json: bool) -> None:
    """Show your progress."""
    from quizzer.study.progress.measures import measure

    with open_collection() as collection:
        if as_json:
            emit(_record(measure(collection)))
        elif plain or not on_terminal():
            click.echo("\n\n".join(_paragraphs(measure(collection))))
        else:
            from quizzer.tui.stats.screen import StatsScreen

            show(lambda: StatsScreen(collection))


def _record(progress: "Progress") -> Record:
    """Scripts rely on these fields: add, never rename."""
    return {
        "day": progress.today,
        "streak": progress.streak,
        "days": [
            {"day": day, "answers": tally.answers, "passes": tally.passes}
            for day, tally in progress.days.items()
        ],
        "load": [{"day": day, "due": cards} for day, cards in progress.load.items()],
        "topics": [
            {"topic": topic, "answers": tally.answers, "passes": tally.passes}
            for topic, tally in progress.topics.items()
        ],
        "times": [
            {
                "skill": pace.card.id,
                "seconds": round(pace.seconds, 2),
                "par_seconds": pace.par_seconds,
                "passes": pace.passes,
            }
            for pace in progress.paces
        ],
        "mistakes": [
            {
                "skill": habit.skill.id,
                "part": habit.part_id,
                "mistake": habit.mistake,
                "count": habit.count,
            }
            for habit in progress.habits
        ],
        "leeches": [leech_record(leech) for leech in progress.leeches],
        "drills": [
            {"week": week.monday, "answers": week.asked, "passes": week.right}
            for week in progress.drills
        ],
        "mocks": [
            {"day": mock.day, "marked": mock.marked, "self_assessed": mock.self_assessed}
            for mock in progress.mocks
        ],
    }


def _paragraphs(progress: "Progress") -> Iterator[str]:
    from quizzer.study.progress.report import WELCOME, is_blank, report

    if is_blank(progress):
        yield wrapped(f"{WELCOME} Start with `quizzer review`.", hang=0)
        return
    for sections in report(progress).values():
        for section in sections:
            summary = [wrapped(section.summary, "  ", hang=0)] if section.summary else []
            yield "\n".join([section.title, *summary, *_lines(section.chart)])


def _lines(chart: "Chart | None") -> list[str]:
    from quizzer.figures import counted
    from quizzer.study.progress.charts import (
        Calendar,
        Forecast,
        Leeches,
        Meters,
        Mistakes,
        Trend,
        short_date,
    )

    match chart:
        case Calendar():
            latest = list(chart.answers.items())[-_DAYS_LISTED:]
            return _aligned([(short_date(day), counted(n, "answer")) for day, n in latest])
        case Forecast():
            return _aligned([(short_date(day), f"{n:,}") for day, n in chart.cards.items() if n])
        case Trend():
            return _aligned([(c.label, f"{c.text} {c.basis}") for c in chart.columns])
        case Meters():
            return _aligned([("", chart.heading), *((row.label, row.text) for row in chart.rows)])
        case Mistakes():
            return [
                f"  {each.habit.count}× in `quizzer practice {each.habit.skill.id}`\n"
                + wrapped(f"{each.place} — {each.message}", "     ", hang=0)
                for each in chart.explained
            ]
        case Leeches():
            return [leech_text(leech) for leech in chart.cards]
    return []


def _aligned(rows: list[tuple[str, str]]) -> list[str]:
    width = max((len(label) for label, _ in rows), default=0)
    return [f"  {label:{width}}  {text}".rstrip() for label, text in rows]
