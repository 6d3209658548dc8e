import click

from quizzer.cli import records
from quizzer.cli.output import emit, json_option


@click.command()
@click.argument("derivation_id", metavar="ID")
@click.option("--line", "lines", metavar="TEXT", multiple=True, help="Repeat for each line.")
@json_option
def derive(derivation_id: str, lines: tuple[str, ...], as_json: bool) -> None:
    """Check lines of a derivation, recording nothing. With no line, show the task."""
    from quizzer import derivations
    from quizzer.cli import transcript

    board = derivations.Whiteboard(derivation_id)
    if as_json:
        written = [records.line(board.write(text)) for text in lines]
        goal = None if board.finished else board.stages[board.stage_index].goal
        emit({"lines": written, "finished": board.finished, "goal": goal})
        return
    click.echo(transcript.question(derivations.pose(derivation_id)))
    click.echo("\n" + transcript.stage(board))
    for text in lines:
        line = board.write(text)
        click.echo(transcript.line(line))
        if line.ends_stage and not board.finished:
            click.echo("\n" + transcript.stage(board))
    click.echo("Finished." if board.finished else "Not finished: give the next line with --line.")
