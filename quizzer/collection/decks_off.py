"""Switches whole decks off and on."""

from dataclasses import replace

from quizzer.collection import Collection
from quizzer.store import Selection


def in_study(collection: Collection, selection: Selection | None = None) -> Selection:
    """Leaves out the decks that are off, unless one is asked for by name."""
    selection = selection or Selection()
    return selection if selection.deck else replace(selection, without=decks_off(collection))


def decks_off(collection: Collection) -> frozenset[str]:
    written = collection.settings.decks_off
    decks = collection.store.cards.decks() if written else []
    return frozenset(deck for name in written for deck in _meant_by(name, decks))


def switch_deck(collection: Collection, deck: str) -> None:
    decks = collection.store.cards.decks()
    names = [n for n in collection.home.settings().decks_off if deck not in _meant_by(n, decks)]
    if deck not in decks_off(collection):
        names.append(deck)
    collection.remember("decks_off", names)


def _meant_by(name: str, decks: list[str]) -> list[str]:
    """A name typed into config.toml may be in any case."""
    return [name] if name in decks else [d for d in decks if d.casefold() == name.casefold()]
