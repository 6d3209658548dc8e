"""`quizzer check`."""

from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Any

import click

from quizzer.cli import records
from quizzer.cli.cards import open_collection, writing
from quizzer.cli.output import emit, json_option, width
from quizzer.figures import counted, shortened

if TYPE_CHECKING:
    from quizzer.cards.faults import Fault
    from quizzer.collection.check import CheckReport, Detached


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path))
@click.option(
    "--reattach", nargs=2, metavar="OLD NEW", help="Give the detached history OLD to the card NEW."
)
@click.option("--undo-future", is_flag=True, help="Undo what was recorded with the clock ahead.")
@click.option("--rebuild", is_flag=True, help="Rebuild the index and the schedules, then check.")
@json_option
def check(
    paths: tuple[Path, ...],
    reattach: tuple[str, str] | None,
    undo_future: bool,
    rebuild: bool,
    as_json: bool,
) -> None:
    """Check decks, or else all decks and the database."""
    from quizzer.collection import check as checks

    if sum(map(bool, [paths, reattach, undo_future, rebuild])) > 1:
        raise click.UsageError("Give only one of: paths, --reattach, --undo-future and --rebuild.")
    if reattach:
        _reattach(*reattach, as_json)
        return
    if undo_future:
        _undo_future(as_json)
        return
    if paths:
        report = checks.check_paths(paths)
    else:
        with open_collection() as collection:
            if rebuild:
                checks.rebuild(collection)
            report = checks.check_collection(collection)
    (_emit if as_json else _print)(report)
    if report.errors:
        raise click.exceptions.Exit(1)


def _reattach(old: str, new: str, as_json: bool) -> None:
    from quizzer.collection.repairs import reattach

    with writing() as collection:
        entry = reattach(collection, old, new)
    if as_json:
        emit(records.card(entry))
    else:
        reviews = counted(entry.state.reviews, "review")
        _say(f"Reattached. The card at {entry.card.path}:{entry.card.line} now has {reviews}.")


def _undo_future(as_json: bool) -> None:
    from quizzer.collection.repairs import undo_future

    with writing() as collection:
        undone = undo_future(collection)
    if not as_json:
        _say(f"Undid {counted(len(undone), 'event')} from the future.")
        return
    for event in undone:
        emit({"kind": "undone", "id": event.card_id, "event": event.kind, "day": event.day})


def _emit(report: "CheckReport") -> None:
    for fault in report.faults:
        place = {"path": fault.path, "line": fault.line or None}
        emit({"kind": "fault", "severity": _severity(fault), **place, "message": fault.message})
    for history in report.detached:
        emit(_detached_record(history))
    counts = ("files", "cards", "events", "errors", "warnings")
    emit({"kind": "summary"} | {name: getattr(report, name) for name in counts})


def _detached_record(history: "Detached") -> dict[str, Any]:
    return {
        "kind": "detached",
        "severity": "warning",
        "id": history.id,
        "reviews": history.reviews,
        **{name: getattr(history.last, name, None) for name in ("path", "line", "front", "back")},
        "likeliest": history.likeliest and history.likeliest.card.id,
        "command": history.command,
    }


def _print(report: "CheckReport") -> None:
    for fault in report.faults:
        place = f"{fault.path}:{fault.line}" if fault.line else fault.path
        _say(f"{place}: {_severity(fault)}: {fault.message}")
    for history in report.detached:
        _print_detached(history)
    checked = f"{counted(report.cards, 'card')} in {counted(report.files, 'file')}"
    if report.events is not None:
        checked += f", and the database ({counted(report.events, 'event')})"
    counts = {"error": report.errors, "warning": report.warnings}
    found = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    _say(f"Checked {checked}: {found or 'no faults'}.")


def _print_detached(history: "Detached") -> None:
    last, likeliest = history.last, history.likeliest
    place = f"{last.path}:{last.line}: " if last else ""
    reviews = counted(history.reviews, "review")
    _say(f"{place}warning: The card {history.id} has gone, leaving {reviews}.")
    if last:
        _say(_sides("  It read:   ", last.front, last.back))
    if likeliest:
        card = likeliest.card
        _say(_sides("  Likeliest: ", card.front, card.back))
        _say(f"             at {card.path}:{card.line}")
        if reviews_there := likeliest.state.reviews:
            _say(f"             with {counted(reviews_there, 'review')}, which would be joined")
        _say(f"  If it is the same card: {history.command}")
    else:
        _say(f"  To name its successor: quizzer check --reattach {quote(history.id)} NEW")
    if last:
        _say(f"  To see earlier copies: quizzer restore --files {quote(Path(last.path).name)}")


def _sides(label: str, front: str, back: str) -> str:
    from quizzer.typeset import one_line

    room = width() - len(label)
    sides = (one_line(side) for side in (front, back))
    shown = (shortened(side, room) for side in sides)
    return label + f"\n{' ' * len(label)}".join(shown)


def _severity(fault: "Fault") -> str:
    return "error" if fault.is_error else "warning"


def _say(text: str) -> None:
    from quizzer.typeset import safe

    click.echo(safe(text))
