"""The facts that the browser shows about a card, and the filters that narrow its list."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from quizzer.collection import Collection
from quizzer.curriculum import topic_title
from quizzer.figures import counted
from quizzer.scheduling.events import EventKind
from quizzer.store import Entry, Selection
from quizzer.store.finder import Standing, is_lapsing


@dataclass(frozen=True)
class Filter:
    field: str  # the name of a field of Selection
    value: str

    @property
    def noun(self) -> str:
        return "state" if self.field == "standing" else self.field

    @property
    def title(self) -> str:
        return topic_title(self.value) if self.field == "topic" else str(self.value)

    def toggled_in(self, selection: Selection) -> Selection:
        change: dict[str, Any] = {self.field: "" if self in filters_of(selection) else self.value}
        return replace(selection, **change)


def filters(collection: Collection) -> list[Filter]:
    cards = collection.store.cards
    values = {
        "standing": [standing.value for standing in Standing],
        "deck": cards.decks(),
        "topic": cards.topics(),
        "tag": cards.tags(),
    }
    return [Filter(field, value) for field in values for value in values[field]]


def filters_of(selection: Selection) -> list[Filter]:
    fields = ("standing", "deck", "topic", "tag")
    return [Filter(field, value) for field in fields if (value := getattr(selection, field))]


def when_asked(entry: Entry, today: date) -> str:
    state = entry.state
    if state.suspended:
        return "suspended"
    if state.due is None:
        return "new"
    if state.is_due(today) or state.repeat_on == today:
        return "due"
    return f"in {max(1, (state.due - today).days)} d"


def facts(entry: Entry) -> list[str]:
    card, state = entry.card, entry.state
    said = [card.kind.value, card.deck]
    if topic_title(card.topic) != card.deck:
        said.append(topic_title(card.topic))
    said += (f"#{tag}" for tag in card.tags)
    if state.due:
        said += [f"due {state.due}", f"interval {state.interval} d"]
    if state.lapses:
        said.append(counted(state.lapses, "lapse"))
    return said


def warnings(entry: Entry, decks_off: frozenset[str]) -> list[str]:
    applies = {
        "Keeps lapsing: try rewording or splitting it.": is_lapsing(entry.state),
        "Suspended.": entry.state.suspended,
        "Its deck is switched off.": entry.card.deck in decks_off,
    }
    return [warning for warning in applies if applies[warning]]


def toggle_suspension(collection: Collection, entry: Entry) -> None:
    kind = EventKind.UNSUSPEND if entry.state.suspended else EventKind.SUSPEND
    collection.record(entry.card.id, kind)


def reset(collection: Collection, entry: Entry) -> None:
    collection.record(entry.card.id, EventKind.RESET)
