"""When a typed number counts as a given value."""

import math
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal

from quizzer.answers.choices import same_choice
from quizzer.answers.reading import Reading
from quizzer.problem import PartKind, Value

RELATIVE = 0.005
ABSOLUTE_AT_ZERO = 1e-9
_NOISE = 1e-9  # relative slack, so that float error never decides a half or a boundary
_ZERO = 1e-15  # what cancellation leaves of a key that is really 0


def entries(value: Value) -> tuple[float, ...]:
    return value if isinstance(value, tuple) else (float(value),)


def matches(kind: PartKind, typed: Sequence[Reading], key: Sequence[float]) -> bool:
    agree = _equals if kind is PartKind.INTEGER else is_close
    return len(typed) == len(key) and all(map(agree, typed, key))


def is_close(typed: Reading, key: float) -> bool:
    if not math.isfinite(key):
        return False
    if abs(key) < _ZERO and abs(typed.value) <= ABSOLUTE_AT_ZERO:
        return True
    if abs(typed.value - key) <= (RELATIVE + _NOISE) * abs(key):
        return True
    numeral = typed.numeral
    return numeral is not None and len(numeral.as_tuple().digits) >= 2 and _rounds(key, numeral)


def changes_a_digit(typed: Reading, key: float, leeway: float) -> bool:
    """Says whether it differs from a written key by more than rounding either of them explains."""
    if typed.numeral is not None and _rounds(key, typed.numeral):
        return False
    return abs(typed.value - key) > leeway * (1 + _NOISE)


def is_coarse(typed: Reading, key: float) -> bool:
    """Detects the key with too few digits: 0.8 for 0.8125, 1400 for 1448, or 0.00 for 0.002."""
    numeral = typed.numeral
    if numeral is None or not math.isfinite(key):
        return False
    place = _last_place(numeral)
    if place < -1 and _rounds(key, numeral):
        return True
    if place == 0:  # a whole number's trailing zeros may only hold places
        return numeral in _roundings(key, 1) + _roundings(key, 2)
    return len(numeral.as_tuple().digits) == 1 and numeral in _roundings(key, 1)


def is_rounded_count(typed: Reading, key: float) -> bool:
    """Detects a count that was rounded, such as 51M for 51,200,000."""
    numeral = typed.numeral
    return numeral is not None and _last_place(numeral) > 0 and _rounds(key, numeral)


def confusable(kind: PartKind, a: Value, b: Value) -> bool:
    """Says whether either value, typed to two figures or more, could pass as the other."""
    if isinstance(a, str) or isinstance(b, str):
        return same_choice(str(a), str(b))
    first, second = entries(a), entries(b)
    if len(first) != len(second) or not all(map(math.isfinite, first + second)):
        return False
    if kind is PartKind.INTEGER:
        return matches(kind, [Reading(value) for value in first], second)
    return all(map(_could_pass, first, second)) or all(map(_could_pass, second, first))


def _could_pass(reached: float, key: float) -> bool:
    if abs(reached - key) > 0.2 * abs(key) + ABSOLUTE_AT_ZERO:  # beyond any rounding
        return False
    return any(is_close(typed, key) for typed in _sensible(reached))


def _sensible(value: float) -> Iterator[Reading]:
    yield Reading(value)
    for digits in range(2, 8):
        for numeral in _roundings(value, digits):
            yield Reading(float(numeral), numeral)
    if abs(value) < 1:  # 0.0986 to two decimals is 0.10, which has two figures too
        numeral = Decimal(f"{value:.0e}")
        padded = numeral.quantize(Decimal(1).scaleb(numeral.adjusted() - 1))
        if _rounds(value, padded):
            yield Reading(float(padded), padded)


def _equals(typed: Reading, key: float) -> bool:
    return math.isclose(typed.value, key, rel_tol=1e-15, abs_tol=ABSOLUTE_AT_ZERO)


def _last_place(numeral: Decimal) -> int:
    return int(numeral.as_tuple().exponent)


def _rounds(key: float, numeral: Decimal) -> bool:
    """Says whether the key rounds to the numeral at its last digit. A half may go either way."""
    half = float(Decimal(5).scaleb(_last_place(numeral) - 1))
    return abs(float(numeral) - key) <= half * (1 + _NOISE)


def _roundings(value: float, digits: int) -> list[Decimal]:
    exact = Decimal(f"{value:.11e}")
    return [Context(digits, way).plus(exact) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN)]
