"""Brings a file's cards into the learner's decks, and their histories into the log."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from quizzer.errors import QuizzerError
from quizzer.exchange import media
from quizzer.exchange.anki.reading import read_package
from quizzer.exchange.delimited import Layout, read_delimited
from quizzer.exchange.history import events_of
from quizzer.exchange.incoming import Incoming, Note, Progress
from quizzer.scheduling.events import Event
from quizzer.study.collection import Collection
from quizzer.study.transfer.backing_up import import_backup
from quizzer.study.transfer.merging import DeckMerger
from quizzer.study.transfer.report import Report
from quizzer.study.transfer.staging import Staging


@dataclass(frozen=True)
class Request:
    deck: str = ""
    layout: Layout = field(default_factory=Layout)
    overwrite: bool = False
    dry_run: bool = False


def import_file(collection: Collection, path: Path, request: Request, progress: Progress) -> Report:
    match path.suffix.lower():
        case ".apkg" | ".colpkg":
            with read_package(path, collection.day_of, progress) as incoming:
                report = _import_notes(collection, incoming, request, progress)
        case ".csv" | ".tsv" | ".txt" | ".tab":
            incoming = read_delimited(path, request.layout)
            report = _import_notes(collection, incoming, request, progress)
        case ".jsonl" if request.deck:
            raise QuizzerError("A backup keeps its own decks. Leave out --deck.")
        case ".jsonl":
            report = import_backup(collection, path, progress, request.dry_run)
        case ".md":
            raise QuizzerError(
                f"A Markdown deck needs no import. Copy it to {collection.home.decks}."
            )
        case _:
            raise QuizzerError(
                f"{path.name} must end in .apkg, .colpkg, .csv, .tsv, .txt or .jsonl. "
                "Save a spreadsheet as CSV first."
            )
    progress("Indexing", 0, 1)
    collection.settings = collection.home.settings()
    collection.refresh()
    return report


def _import_notes(
    collection: Collection, incoming: Incoming, request: Request, progress: Progress
) -> Report:
    with Staging(collection.home, collection.store, request.dry_run) as staging:
        names = {} if request.dry_run else _stage_media(collection, incoming, staging, progress)
        merger = DeckMerger(collection, request.overwrite)
        merger.report.skipped += incoming.skipped
        merger.report.warnings += incoming.warnings
        chosen, is_nested = request.deck, len({note.deck for note in incoming.notes}) > 1
        for done, note in enumerate(incoming.notes):
            progress("Writing cards", done, len(incoming.notes))
            deck = f"{chosen}::{note.deck}" if chosen and is_nested else chosen or note.deck
            merger.take(_placed(note, " ".join(deck.split()), names))
        for path, text in merger.files().items():
            staging.write(path, text.encode(errors="replace"))
        with staging.committing():
            merger.report.events = collection.store.log.merge(_events(collection, merger, progress))
    return merger.report


def _placed(note: Note, deck: str, media_names: dict[str, str]) -> Note:
    if deck == note.deck and not media_names:
        return note
    front, back = (media.renamed(side, media_names) for side in (note.front, note.back))
    return replace(note, deck=deck, front=front, back=back)


def _events(collection: Collection, merger: DeckMerger, progress: Progress) -> Iterator[Event]:
    now = collection.now
    for done, (card_id, history) in enumerate(merger.histories):
        progress("Saving history", done, len(merger.histories))
        yield from events_of(card_id, history, now, collection.day_of)


def _stage_media(
    collection: Collection, incoming: Incoming, staging: Staging, progress: Progress
) -> dict[str, str]:
    """Returns the names that had to change."""
    names = {}
    for done, (name, open_source) in enumerate(incoming.media.items()):
        progress("Copying media", done, len(incoming.media))
        slot = staging.slot()
        path = media.place(name, open_source, collection.home.decks / media.FOLDER, slot)
        staging.move(slot, path)
        if path.name != name:
            names[name] = path.name
    return names
