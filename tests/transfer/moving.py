"""Shorthand for importing, exporting and comparing."""

from pathlib import Path

from quizzer.store import Selection
from quizzer.transfer.exporting import export_file
from quizzer.transfer.formats.delimited import Layout
from quizzer.transfer.importing import Request, import_file
from tests.helpers import write_deck

TYPO = "Q: What is the hinje loss for?\nA: Wide margins\n"
FIXED = TYPO.replace("hinje", "hinge")
UNRELATED = "Q: Name the SVM's objective.\nA: Something else entirely\n"


def bring(collection, path, progress=lambda *_: None, layout=None, **request):
    return import_file(collection, path, Request(layout=layout or Layout(), **request), progress)


def take(collection, path, deck="", problems=None):
    collection.refresh()
    export_file(collection, path, collection.select(deck), problems, 1)
    return path


def entries(collection):
    collection.refresh()
    return collection.store.cards.search(Selection())


def faces(collection):
    return [(entry.card.front, entry.card.back) for entry in entries(collection)]


def contents(collection):
    """Everything about each card but its id and its file."""
    kept = ("deck", "kind", "front", "back", "tags", "topic", "aliases", "links")
    return sorted(tuple(getattr(e.card, name) for name in kept) for e in entries(collection))


def files(collection):
    paths = (path for path in collection.home.decks.rglob("*") if path.is_file())
    return {path.relative_to(collection.home.decks).as_posix(): path.read_bytes() for path in paths}


def counts(report):
    return report.added, report.updated, report.unchanged, len(report.skipped)


def write(machine, text, name="ml"):
    path = write_deck(machine.home.folder, name, text)
    machine.refresh()
    return path


def rate_all(machine):
    for entry in entries(machine):
        machine.rate(entry.card.id, 4)


def reviews(machine):
    return {(Path(e.card.path).stem, e.card.front): e.state.reviews for e in entries(machine)}


def lose_database(machine):
    machine.store.close()
    for path in machine.home.folder.glob("quizzer.db*"):
        path.unlink()
