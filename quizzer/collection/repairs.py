"""Repairs to the log: joining two histories of one card, and undoing events from the future."""

from collections import defaultdict
from datetime import timedelta

from quizzer.card import HASH_PREFIX
from quizzer.cards.identity import NAMED_BY_CODE
from quizzer.collection import Collection
from quizzer.errors import QuizzerError, unknown_name
from quizzer.scheduling.events import Event
from quizzer.store import Entry
from quizzer.store.joins import join_event

# Flying west can put the last answer on tomorrow's date.
_ALLOWANCE = timedelta(days=1)


def reattach(collection: Collection, old: str, new: str) -> Entry:
    """The card `new` takes the id `old` and its history, and keeps any history of its own."""
    store, card = collection.store, collection.entry(new).card
    if store.cards.get(old):
        raise QuizzerError(f"The card {old} has not gone, so it keeps its history.")
    if not store.log.history(old):
        detached = [name for name, _, _ in store.wordings.detached()]
        raise unknown_name("detached history", old, detached, "`quizzer check` lists them.")
    if card.kind in NAMED_BY_CODE:
        raise QuizzerError(f"{new} is a {card.kind}. Only a flashcard can take over a history.")
    store.log.append(join_event(old, card.id, collection.now, collection.today))
    return collection.entry(old)


def join_twins(collection: Collection) -> int:
    """Joins the histories that two machines began for one card, each under its own id.

    That happens when one machine first sees a card after the other has edited it. Once their logs
    are merged, one history is detached, and it shares a wording with the card that has the other.
    """
    store = collection.store
    if not (detached := store.wordings.detached()):
        return 0
    written_ids = store.wordings.written_ids()
    present = {written: entry.card for written, entry in store.cards.by_written_id().items()}
    once_written = defaultdict(set)
    for card in present.values():
        for written in written_ids.get(card.id, [card.id]):
            once_written[written].add(card.id)

    joins = []
    for name, _, last in detached:
        # An explicit id can pass to another card, but a hash always stands for the same text.
        hashes = [each for each in written_ids.get(name, [name]) if each.startswith(HASH_PREFIX)]
        twins = {twin for written in hashes for twin in once_written[written]}
        bearer = present.get(last.written_id if last else name)
        if bearer and bearer.kind not in NAMED_BY_CODE:
            twins = {bearer.id}
        if len(twins) == 1 and (theirs := store.log.history(twins.pop())):
            firsts = (store.log.history(name)[0], theirs[0])
            older, newer = sorted(firsts, key=lambda event: (event.at, event.id))
            joins.append(join_event(older.card_id, newer.card_id, newer.at, newer.day))
    return store.log.merge(joins) if joins else 0


def future_events(collection: Collection) -> list[Event]:
    """Lists the events that were recorded while the clock was ahead."""
    return collection.store.log.standing_after(collection.today + _ALLOWANCE)


def undo_future(collection: Collection) -> list[Event]:
    events = future_events(collection)
    collection.undo(events)
    return events
