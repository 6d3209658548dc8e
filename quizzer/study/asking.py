"""Turns any card into a problem."""

import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from random import Random

from quizzer import derivations, generators
from quizzer.answers import stated_number
from quizzer.card import Card, CardKind
from quizzer.generators import SEEDS
from quizzer.problem import Part, PartKind, Problem, Term
from quizzer.scheduling.events import Event, EventKind, in_effect

_ANSWERS_REMEMBERED = 3
_DRAWS = 20


def pose(card: Card, rng: Random, seed: int | None = None) -> Problem:
    if card.kind is CardKind.SKILL:
        return generators.generate(card.id, rng.randrange(SEEDS) if seed is None else seed)
    if card.kind is CardKind.DERIVATION:
        return derivations.pose(card.id)
    parts = (_typed_part(card),) if card.kind is CardKind.BASIC and card.aliases else ()
    return Problem(card.id, card.deck, card.front, parts, back=card.back)


def pose_after(card: Card, history: Iterable[Event], rng: Random) -> Problem:
    """Favours numbers on which the learner's recent mistakes would show again, such as a tie."""
    recent = _recent_mistakes(history)
    drawn: list[tuple[int, Problem]] = []
    for _ in range(_DRAWS):
        problem = pose(card, rng)
        hidden = recent - {(part.id, each.id) for part in problem.parts for each in part.mistakes}
        if not hidden:
            return problem
        drawn.append((len(hidden), problem))
    return min(drawn, key=lambda draw: draw[0])[1]


def worked_example(card: Card, asked: Problem, rng: Random) -> Problem:
    """Another problem of the same skill, which does not give this one's answers away."""
    for _ in range(_DRAWS):
        example = pose(card, rng)
        if example.parts[-1].answer != asked.parts[-1].answer:
            break
    return example


def _typed_part(card: Card) -> Part:
    key, *others = card.aliases
    if others or (value := stated_number(key)) is None:
        term = Term(card.id, key, tuple(others), card.front)
        return Part("answer", "Your answer", PartKind.TERM, key, terms=(term,))
    # Half a per cent of a year or a count would let its neighbours pass.
    is_whole = value.is_integer() and not re.search(r"\.\d{1,2}$|[%e]", key)
    return Part(
        "answer",
        "Your answer",
        PartKind.INTEGER if is_whole else PartKind.NUMBER,
        value * 100 if key.endswith("%") else value,
        in_percent=key.endswith("%"),
        leeway=None if is_whole else _leeway(key),
    )


def _leeway(key: str) -> float | None:
    """Returns None for a fraction, which has no last digit."""
    try:
        last_place = Decimal(key.replace("−", "-").replace(",", "").strip("% ")).as_tuple().exponent
    except InvalidOperation:
        return None
    return 0.5 * 10.0 ** int(last_place)


def _recent_mistakes(history: Iterable[Event]) -> set[tuple[str, str]]:
    answers = [event for event in in_effect(history) if event.kind is EventKind.ANSWER]
    return {
        (part["id"], part["mistake"])
        for answer in answers[-_ANSWERS_REMEMBERED:]
        for part in answer.detail.get("parts", ())
        if part["mistake"]
    }
