"""Commands that sit the learner down to study."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from quizzer.cli.cards import deck_option, open_collection, topic_option, warn_of_faults
from quizzer.cli.output import json_option
from quizzer.cli.problems import SEED
from quizzer.errors import QuizzerError
from quizzer.settings import Home

if TYPE_CHECKING:
    from quizzer.study.session import Session

plain_option = click.option(
    "--plain", is_flag=True, help="Ask line by line, for screen readers and pipes."
)


def home() -> None:
    if not _on_terminal():
        raise QuizzerError("The home screen needs a terminal. Try `quizzer review --plain`.")
    from quizzer.tui.home import HomeScreen

    _show(lambda: HomeScreen(open_collection))


@click.command()
@deck_option
@topic_option
@plain_option
@json_option
def review(deck: str, topic: str, plain: bool, as_json: bool) -> None:
    """Do today's review."""
    from quizzer.study.review import Review

    with open_collection() as collection:
        warn_of_faults(collection)
        _sit(Review(collection, collection.select(deck, topic)), plain, as_json)


@click.command()
@click.argument("skill_or_topic")
@click.option("--seed", type=SEED, help="The first problem's seed; the rest follow on.")
@plain_option
@json_option
def practice(skill_or_topic: str, seed: int | None, plain: bool, as_json: bool) -> None:
    """Work fresh problems until you stop."""
    from quizzer.study.practice import Practice, skills_named

    card_ids = skills_named(skill_or_topic)
    with open_collection() as collection:
        _sit(Practice(collection, card_ids, seed), plain, as_json)


@click.command()
@deck_option
@plain_option
@json_option
def drill(deck: str, plain: bool, as_json: bool) -> None:
    """Do the weekly glossary drill."""
    from quizzer.study.drill import Drill

    with open_collection() as collection:
        warn_of_faults(collection)
        _sit(Drill(collection, collection.select(deck)), plain, as_json)


@click.command()
@click.option("--minutes", type=click.IntRange(1, 180), default=30, show_default=True)
@topic_option
@click.option("--seed", type=SEED, help="With the same history, a seed gives the same mock.")
def interview(minutes: int, topic: str, seed: int | None) -> None:
    """Sit a timed mock interview, or resume one."""
    from quizzer.study.interview.mock import Mock
    from quizzer.tui.interview.screen import InterviewScreen

    with open_collection() as collection:
        chosen = collection.select(topic=topic).topic
        if not _on_terminal():
            raise QuizzerError("A mock interview needs a terminal. Run it without pipes.")
        screen = InterviewScreen(collection, lambda: Mock.new(collection, minutes, chosen, seed))
        _show(lambda: screen)


def _sit(session: "Session", plain: bool, as_json: bool) -> None:
    if plain or as_json or not _on_terminal():
        from quizzer.cli.plain import PlainSitting

        PlainSitting(session, as_json).run()
    else:
        from quizzer.tui.session import SessionScreen

        _show(lambda: SessionScreen(session))


def _show(first_screen: Callable[[], Any]) -> None:
    from quizzer.tui.app import QuizzerApp

    app = QuizzerApp(Home.find(), first_screen)
    if error := app.run():
        raise error
    if app.return_code:
        sys.exit(app.return_code)


def _on_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
