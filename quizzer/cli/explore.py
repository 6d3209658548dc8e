import click

from quizzer.cli.output import emit, json_option
from quizzer.cli.screens import on_terminal, show
from quizzer.errors import QuizzerError


@click.command()
@click.argument("name", required=False)
@json_option
def explore(name: str | None, as_json: bool) -> None:
    """Open an interactive plot. With no name, choose one."""
    from quizzer.explorers import LISTINGS, find

    named = None if name is None else find(name)
    if as_json:
        for listing in [named] if named else LISTINGS:
            emit(vars(listing))
    elif on_terminal():
        from quizzer.tui.explore.chooser import ChooserScreen
        from quizzer.tui.explore.screen import ExplorerScreen

        show(lambda: ExplorerScreen(named) if named else ChooserScreen())
    elif named:
        raise QuizzerError("An explorer needs a terminal. Run it without pipes.")
    else:
        for listing in LISTINGS:
            click.echo(f"{listing.name:<12}{listing.summary}")
