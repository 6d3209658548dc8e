import click

from quizzer.cli.cards import open_collection
from quizzer.cli.output import emit, json_option, width
from quizzer.settings import PLAN_MINUTES


@click.command()
@click.option("--date", "typed_date", metavar="YYYY-MM-DD", help="The day of the interview.")
@click.option("--minutes", type=click.IntRange(*PLAN_MINUTES), help="Study time each day.")
@click.option("--clear", is_flag=True, help="Forget the date.")
@json_option
def plan(typed_date: str | None, minutes: int | None, clear: bool, as_json: bool) -> None:
    """Set or show the interview date, and the daily plan up to it."""
    from quizzer import typeset
    from quizzer.study.plan.inputs import set_plan
    from quizzer.study.plan.outlook import outlook

    if clear and typed_date is not None:
        raise click.UsageError("Give --date or --clear, not both.")
    with open_collection() as collection:
        set_plan(collection, typed_date, minutes)
        if clear:
            collection.remember("interview_date", "")
            if as_json:
                emit({"date": None, "days": []})
            else:
                click.echo("The date is cleared.")
            return
        planned = outlook(collection)
    if not as_json:
        click.echo(typeset.plain(planned.markdown, width()))
        return
    fields = ("day", "minutes", "cards", "due", "new", "extra", "mock_minutes", "postponed")
    emit(
        {
            "date": planned.terms.interview,
            "minutes": planned.terms.minutes,
            "fits": planned.fits,
            "days": [{name: getattr(day, name) for name in fields} for day in planned.days],
            "dropped": planned.dropped,
            "topics": [vars(topic) for topic in planned.topics],
        }
    )
