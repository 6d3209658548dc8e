"""Decides what to ask next, from the time left and the learner's weak topics."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from quizzer import generators
from quizzer.card import Card, CardKind
from quizzer.collection import Collection
from quizzer.collection.decks_off import decks_off
from quizzer.collection.levels import level_of
from quizzer.generators import SEEDS
from quizzer.scheduling import sm2
from quizzer.store import Entry
from quizzer.study.emphasis import EMPHASIS, is_available
from quizzer.study.interview.question import STORY_TAG, Question, Section
from quizzer.study.scenarios import chains

SHARES = {Section.WARM_UP: 12, Section.THREADS: 42, Section.WHITEBOARD: 11, Section.SCENARIO: 35}
SHORTEST_WITH_STORY = 30 * 60
_MOST_TERMS = 4
_GOOD_ANSWER = 0.6
# A quick learner is asked more, but not without end.
_LEAST_SHARE_OF_PAR = 0.6
_UNSEEN_WEAKNESS = 0.4


class Interviewer:
    def __init__(self, collection: Collection, seconds: int, topic: str) -> None:
        kinds = (CardKind.TERM, CardKind.SKILL, CardKind.DERIVATION, CardKind.INTERVIEW)
        entries = [entry for kind in kinds for entry in collection.store.cards.of_kind(kind)]
        off = decks_off(collection)
        self._entries = {
            entry.card.id: entry
            for entry in entries
            # A story is about the learner's own work, whatever topic it is filed under.
            if entry.card.deck not in off
            and is_available(
                entry, collection, asked_for=entry.card.topic if _is_story(entry.card) else topic
            )
        }
        self._settings = collection.settings
        self._seconds = seconds
        self._weakness = _weakness_by_topic(entries)
        self._scenarios = chains(entry.card for entry in entries)
        self._stock = self._sort_into_phases([entry.card for entry in entries], topic)

    @property
    def has_questions(self) -> bool:
        return any(not _is_story(card) for cards in self._stock.values() for card in cards)

    def next_group(self, asked: Sequence[Question], rng: Random) -> list[Question]:
        """Chooses a term, a thread, a derivation or a scenario, or nothing if the mock is over."""
        used = {question.card.id for question in asked}
        for phase in Section:
            fresh = [card for card in self._stock[phase] if card.id not in used]
            if phase is Section.WARM_UP:
                fresh = self._warm_ups(fresh, asked)
            if fresh and self._has_room(phase, asked):
                card = self._pick(fresh, asked, rng)
                return [q for q in self._group(card, phase, rng) if q.card.id not in used]
        return []

    def probe(self, answered: Question, asked: Sequence[Question]) -> list[Question]:
        """Asks a deeper question after a good answer, and a simpler one after a poor one."""
        link = "deeper" if (answered.score or 0) >= _GOOD_ANSWER else "simpler"
        card = self._linked(answered.card, link)
        if card is None or any(question.card.id == card.id for question in asked):
            return []
        return [Question(card, answered.phase)]

    def overruns(self, question: Question, asked: Sequence[Question]) -> bool:
        """Says whether the rest of a thread must be dropped to leave time for what follows."""
        last = self._end_of(question.phase) >= self._seconds
        return not last and _spent(asked) > self._end_of(question.phase) + 0.08 * self._seconds

    def _sort_into_phases(self, every_card: list[Card], topic: str) -> dict[Section, list[Card]]:
        """A scenario is asked whole or not at all."""
        follow_ups = {target for card in every_card for _, target in card.links}
        cards = [
            card
            for card in every_card
            if all(stage.id in self._entries for stage in self._stages(card))
        ]
        stock: dict[Section, list[Card]] = {phase: [] for phase in Section}
        for card in cards:
            phase = _phase_of(card)
            opens = card.kind is not CardKind.INTERVIEW or card.id not in follow_ups
            if phase and opens and (not topic or topic in {c.topic for c in self._stages(card)}):
                stock[phase].append(card)
        if topic:  # a narrow topic has few threads, so its other skills fill the time
            skills = (card for card in cards if card.kind is CardKind.SKILL and card.topic == topic)
            stock[Section.THREADS] += skills
        return stock

    def _warm_ups(self, fresh: list[Card], asked: Sequence[Question]) -> list[Card]:
        stories = [card for card in fresh if _is_story(card)]
        if stories and not asked and self._seconds >= SHORTEST_WITH_STORY:
            return stories
        terms_asked = sum(question.card.kind is CardKind.TERM for question in asked)
        return [c for c in fresh if c.kind is CardKind.TERM] if terms_asked < _MOST_TERMS else []

    def _has_room(self, phase: Section, asked: Sequence[Question]) -> bool:
        order = list(Section)
        reached = order.index(asked[-1].phase) if asked else -1
        if order.index(phase) != reached:
            return order.index(phase) > reached
        shortest_worth_starting = {Section.WARM_UP: 10, Section.SCENARIO: 240}.get(phase, 120)
        return _spent(asked) + shortest_worth_starting <= self._end_of(phase)

    def _end_of(self, phase: Section) -> float:
        """Counts seconds from the start. A section with nothing to ask gives up its time."""
        order = list(Section)
        shares = [SHARES[each] if self._stock[each] else 0 for each in order]
        return self._seconds * sum(shares[: order.index(phase) + 1]) / sum(shares)

    def _pick(self, cards: list[Card], asked: Sequence[Question], rng: Random) -> Card:
        if threads := [card for card in cards if card.kind is CardKind.INTERVIEW]:
            cards = threads
        covered = {question.card.topic for question in asked[-_MOST_TERMS:]}

        def weight(card: Card) -> float:
            need = 1 + 6 * self._weakness.get(card.topic, _UNSEEN_WEAKNESS)
            times_asked = self._entries[card.id].state.reviews
            novelty = 1 / (1 + times_asked) if card.kind is CardKind.INTERVIEW else 1
            levels = (level_of(stage, self._settings) for stage in self._stages(card))
            emphasis = fmean(EMPHASIS[level] for level in levels)
            return need * novelty * emphasis * (0.2 if card.topic in covered else 1)

        return rng.choices(cards, [weight(card) for card in cards])[0]

    def _group(self, opener: Card, phase: Section, rng: Random) -> Iterator[Question]:
        for card in self._stages(opener):
            if card.kind is not CardKind.SKILL:
                yield Question(card, phase)
            skill_id, _, setting = dict(card.links).get("compute", card.id).partition(" ")
            entry = self._entries.get(skill_id)
            if entry and entry.card.kind is CardKind.SKILL:
                seed = generators.seed_about(skill_id, setting.strip(), rng.randrange(SEEDS))
                givens = dict(generators.generate(skill_id, seed).givens)
                yield Question(entry.card, phase, seed, givens)
                if phase is Section.THREADS and generators.has_twist(skill_id):
                    yield Question(entry.card, phase, seed, givens, twisted=True)

    def _stages(self, opener: Card) -> list[Card]:
        return self._scenarios.get(opener.id, [opener])

    def _linked(self, card: Card, link: str) -> Card | None:
        entry = self._entries.get(dict(card.links).get(link, ""))
        return entry.card if entry and entry.card.kind is CardKind.INTERVIEW else None


def _phase_of(card: Card) -> Section | None:
    match card.kind:
        case CardKind.TERM:
            return Section.WARM_UP
        case CardKind.DERIVATION:
            return Section.WHITEBOARD
        case CardKind.INTERVIEW if _is_story(card):
            return Section.WARM_UP
        case CardKind.INTERVIEW:
            return Section.SCENARIO if "next" in dict(card.links) else Section.THREADS
    return None


def _is_story(card: Card) -> bool:
    return STORY_TAG in card.tags


def _spent(asked: Sequence[Question]) -> float:
    return sum(max(q.seconds, _LEAST_SHARE_OF_PAR * q.par_seconds) for q in asked)


def _weakness_by_topic(entries: list[Entry]) -> dict[str, float]:
    """Gives the share of each topic's answered cards that were last missed or are hard."""
    struggling = defaultdict(list)
    for entry in entries:
        if (state := entry.state).reviews:
            missed = state.is_shaky or state.missed_at is not None
            is_hard = state.ease < sm2.STARTING_EASE
            struggling[entry.card.topic].append(1 if missed else 0.5 if is_hard else 0)
    return {topic: fmean(signs) for topic, signs in struggling.items()}
