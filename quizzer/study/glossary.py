"""Questions on glossary terms."""

from collections.abc import Collection, Iterable
from random import Random
from string import ascii_lowercase
from typing import Self

from quizzer.card import Card, CardKind
from quizzer.figures import counted
from quizzer.problem import Choice, Mistake, Part, PartKind, Problem, Step, Term
from quizzer.store import Store
from quizzer.typeset import one_line

DISTRACTORS = 3
ALIASES_SHOWN = 3


class Glossary:
    """It holds the terms of every deck, since any of them may be typed by mistake."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._cards = {card.id: card for card in cards}
        self.terms = {card.id: _term(card) for card in self._cards.values()}

    @classmethod
    def of(cls, store: Store) -> Self:
        return cls(entry.card for entry in store.cards.of_kind(CardKind.TERM))

    def recall(self, card: Card) -> Problem:
        term = _term(card)
        rivals = [other for other in self.terms.values() if other.id != term.id]
        part = Part("term", "Which term?", PartKind.TERM, term.name, terms=(term, *rivals))
        shape = f"It is {counted(len(term.name.split()), 'word')}, starting with {term.name[0]}."
        return _problem(card, part, Step(shape))

    def recognise(self, card: Card, confused: Collection[str], rng: Random) -> Problem:
        """Poses a multiple choice among the terms most easily mistaken for this one."""
        term = _term(card)
        rivals = self._lookalikes(card, confused)[:DISTRACTORS]
        if len(rivals) < 2:
            return self.recall(card)
        options = rng.sample([term, *rivals], len(rivals) + 1)
        keys = dict(zip(options, ascii_lowercase, strict=False))
        part = Part(
            "term",
            "Which term?",
            PartKind.CHOICE,
            keys[term],
            tuple(Mistake(r.id, keys[r], f"{r.name} is not {term.name}.") for r in rivals),
            tuple(Choice(key, option.name) for option, key in keys.items()),
            terms=(term, *rivals),
        )
        return _problem(card, part, Step(f"It is not {rivals[-1].name}."))

    def _lookalikes(self, card: Card, confused: Collection[str]) -> list[Term]:
        from rapidfuzz import fuzz

        term = _term(card)

        def likeness(other: Term) -> tuple[bool, float]:
            names = fuzz.token_set_ratio(term.name.lower(), other.name.lower())
            meanings = fuzz.token_set_ratio(term.definition.lower(), other.definition.lower())
            same_topic = self._cards[other.id].topic == card.topic
            return other.id in confused, names + meanings + (50 if same_topic else 0)

        # A second deck may define the same term, and would be a second right answer.
        taken, rivals = _names(term), []
        for other in sorted(self.terms.values(), key=likeness, reverse=True):
            if taken.isdisjoint(_names(other)):
                taken |= _names(other)
                rivals.append(other)
        return rivals


def _term(card: Card) -> Term:
    name, aliases = one_line(card.back) or "?", tuple(map(one_line, card.aliases))
    return Term(card.id, name, aliases, card.front, tuple(map(one_line, card.near_names)))


def _names(term: Term) -> set[str]:
    return {name.casefold() for name in (term.name, *term.aliases)}


def _problem(card: Card, part: Part, hint: Step) -> Problem:
    term = part.terms[0]
    # "Hinge" passes for Hinge loss, but is not worth teaching as another name.
    own_words = set(term.name.casefold().split())
    others = [name for name in term.aliases if not own_words.issuperset(name.casefold().split())]
    also = f" Also: {', '.join(others[:ALIASES_SHOWN])}." if others else ""
    # The learner who was given only the clue has not yet seen the definition.
    definition = f" Definition: {one_line(card.front)}" if card.clue else ""
    solution = Step(f"{term.name}.{also}{definition}")
    return Problem(card.id, card.deck, card.clue or card.front, (part,), (hint, solution))
