"""A flashcard whose answer is typed."""

import re
from decimal import Decimal, InvalidOperation

from quizzer.answers import stated_number
from quizzer.card import Card
from quizzer.problem import Part, PartKind, Problem, Term


def type_in_problem(card: Card) -> Problem:
    return Problem(card.id, card.deck, card.front, (_typed_part(card),), back=card.back)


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
