"""A scenario is a chain of interview questions. Its stages make sense only in their order."""

from collections.abc import Iterable
from datetime import date

from quizzer.card import Card, CardKind
from quizzer.store import Entry, Store


def chains(cards: Iterable[Card]) -> dict[str, list[Card]]:
    """Maps the id of each scenario's first stage to all of its stages."""
    questions = {card.id: card for card in cards if card.kind is CardKind.INTERVIEW}
    following = {name: dict(card.links).get("next") for name, card in questions.items()}
    later, found = set(following.values()), {}
    for name, opener in questions.items():
        if following[name] and name not in later:
            stages = [opener]
            while (card := questions.get(following[stages[-1].id] or "")) and card not in stages:
                stages.append(card)
            found[name] = stages
    return found


def split_by_scenario(store: Store, entries: list[Entry]) -> tuple[list[list[Entry]], list[Entry]]:
    """Returns each scenario's stages among these entries, in order, and then the other entries."""
    others = {entry.card.id: entry for entry in entries}
    scenarios = [
        [others.pop(stage.card.id) for stage in stages if stage.card.id in others]
        for stages in _scenarios_of(store, entries)
    ]
    return list(filter(None, scenarios)), list(others.values())


def scenarios_last(store: Store, entries: list[Entry]) -> list[Entry]:
    """Puts each scenario's stages together, at the end, where its new stages will follow them."""
    scenarios, others = split_by_scenario(store, entries)
    return others + [stage for stages in scenarios for stage in stages]


def earliest_stages(store: Store, taken: list[Entry], day: date) -> list[Entry]:
    """Where a cap has cut into a scenario's due stages, this keeps the earliest of them."""
    kept = {entry.card.id: entry for entry in taken}
    for stages in _scenarios_of(store, taken):
        due = [e for e in stages if e.state.is_due(day) and e.state.awaits_review(day)]
        places = [entry.card.id for entry in due if entry.card.id in kept]
        kept.update(zip(places, due, strict=False))
    return list({entry.card.id: entry for entry in kept.values()}.values())


def _scenarios_of(store: Store, entries: list[Entry]) -> list[list[Entry]]:
    """Lists every stage of each scenario that one of these entries belongs to.

    Scenarios that the review has begun come first.
    """
    wanted = {entry.card.id for entry in entries if entry.card.kind is CardKind.INTERVIEW}
    if not wanted:
        return []
    questions = {entry.card.id: entry for entry in store.cards.of_kind(CardKind.INTERVIEW)}
    scenarios = [
        [questions[card.id] for card in stages]
        for stages in chains(entry.card for entry in questions.values()).values()
        if any(card.id in wanted for card in stages)
    ]
    return sorted(scenarios, key=lambda stages: all(entry.state.is_new for entry in stages))
