"""Commands about the learner's cards."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from quizzer.cli import records
from quizzer.cli.output import emit, json_option, width
from quizzer.errors import QuizzerError
from quizzer.figures import shortened
from quizzer.settings import Home

if TYPE_CHECKING:
    from quizzer.collection import Collection

deck_option = click.option("--deck", default="", metavar="NAME", help="Only this deck.")
topic_option = click.option("--topic", default="", metavar="NAME", help="Only this topic.")


def open_collection() -> "Collection":
    from quizzer.collection import Collection

    return Collection(Home.find())


@contextmanager
def writing() -> Iterator["Collection"]:
    """Opens the collection for a command that may add to the log, and backs it up after."""
    with open_collection() as collection:
        yield collection
        back_up(collection)


def back_up(collection: "Collection") -> None:
    try:
        collection.back_up()
    except QuizzerError as error:
        click.echo(f"quizzer: {error} Your answers are saved.", err=True)


def warn_of_faults(collection: "Collection") -> None:
    from quizzer.typeset import safe

    for fault in collection.faults():
        click.echo(safe(fault), err=True)


@click.command()
@json_option
def due(as_json: bool) -> None:
    """Print today's counts in one line."""
    from quizzer.study.queue import backlog_behind, todays_queue

    with open_collection() as collection:
        queue = todays_queue(collection)
        backlog = backlog_behind(queue, collection)
    if as_json:
        counts = {"due": queue.due_count, "new": len(queue.new), "backlog": backlog}
        emit({"day": queue.day, **counts, "minutes": queue.minutes})
    else:
        waiting = f", {backlog} in backlog" if backlog else ""
        click.echo(f"{queue.due_count} due, {len(queue.new)} new{waiting}")


@click.command()
@click.argument("text", nargs=-1)
@deck_option
@topic_option
@click.option("--tag", default="", metavar="NAME", help="Only cards with this tag.")
@click.option(
    "--state",
    type=click.Choice(["new", "due", "learned", "suspended", "lapsing"], case_sensitive=False),
    help="Only cards in this state.",
)
@json_option
def cards(
    text: tuple[str, ...], deck: str, topic: str, tag: str, state: str | None, as_json: bool
) -> None:
    """List the cards, or those that hold every word of TEXT."""
    from quizzer.collection import resolve
    from quizzer.collection.decks_off import decks_off
    from quizzer.typeset import one_line, safe

    with open_collection() as collection:
        warn_of_faults(collection)
        selection = replace(
            collection.select(deck, topic, " ".join(text)),
            tag=tag and resolve("tag", tag, collection.store.cards.tags()),
            standing=state or "",
        )
        entries = collection.store.cards.search(selection, collection.today)
        off = decks_off(collection)
    if as_json:
        for entry in entries:
            emit(records.card(entry))
        return
    if not entries:
        click.echo("No card matches.", err=True)
    for entry in entries:
        standing = "deck off" if entry.card.deck in off else str(entry.state.due or "new")
        standing = "suspended" if entry.state.suspended else standing
        line = f"{safe(entry.card.id):28} {standing:10} {one_line(entry.card.front)}"
        click.echo(shortened(line, width()))


@click.command()
@click.argument("card")
@click.argument("grade", type=click.IntRange(0, 5))
@json_option
def rate(card: str, grade: int, as_json: bool) -> None:
    """Record an SM-2 grade, 0 to 5, for work done elsewhere."""
    from quizzer.study.grading import next_asked

    with writing() as collection:
        entry = collection.rate(card, grade)
    if as_json:
        emit(records.card(entry))
    else:
        click.echo(f"Recorded {grade}. Next review: {next_asked(entry.state, collection.today)}.")
