"""`quizzer place`."""

import click

from quizzer.cli.cards import writing
from quizzer.cli.output import json_option
from quizzer.cli.screens import on_terminal, show
from quizzer.cli.sittings import plain_option


@click.command()
@click.option(
    "--topic", "names", metavar="NAME", multiple=True, help="A topic that you claim to know."
)
@click.argument("more_names", metavar="", nargs=-1)
@click.option("--minutes", type=click.IntRange(1, 180), help="How long it may take (default 15).")
@plain_option
@json_option
def place(
    names: tuple[str, ...],
    more_names: tuple[str, ...],
    minutes: int | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Check what you know already, or resume a check."""
    from quizzer.collection import resolve
    from quizzer.curriculum import topics
    from quizzer.study.placement.session import Placement

    remedy = "`quizzer topics` lists them."
    claims = [resolve("topic", name, topics(), remedy) for name in (*names, *more_names)]
    with writing() as collection:
        check = Placement.resume_or_begin(collection, claims, minutes)
        if plain or as_json or not on_terminal():
            from quizzer.cli.plain_placement import PlainPlacement

            PlainPlacement(check, as_json).run()
        else:
            from quizzer.tui.placement import first_screen

            show(lambda: first_screen(check))
            click.echo(check.outcome)
