"""What a part's answer would be, had the learner's wrong earlier answers been right."""

import math
from collections.abc import Iterable, Mapping

from quizzer.answers.reading import Reading
from quizzer.answers.tolerance import entries, is_close
from quizzer.problem import Part, PartKind, Problem, Value

_PLACEHOLDERS = {0.0, 1.0, -1.0}


def carried_value(part: Part, problem: Problem, wrong: Mapping[str, Value]) -> Value | None:
    """Returns the answer that follows from the learner's wrong earlier answers.

    It is None if the formula fails on them, or if a guess could reach it without the method.
    """
    if not wrong or part.follow_through is None:
        return None
    earlier = problem.parts[: problem.parts.index(part)]
    values = {each.id: each.answer for each in earlier} | dict(wrong)
    if (carried := _apply_formula(part, values)) is None:
        return None
    missed = [each for each in earlier if each.id in wrong]
    used = [
        each for each in missed if _apply_formula(part, values | {each.id: each.answer}) != carried
    ]
    guesses = [
        (entries(wrong[each.id]), entries(each.answer))
        for each in used or missed
        if not isinstance(each.answer, str) and not _is_known_mistake(each, wrong[each.id])
    ]
    if any(_is_degenerate(*guess) for guess in guesses):
        return None
    if guesses and not isinstance(carried, str):
        numbers = {entry for typed, _ in guesses for entry in typed}
        keys = [entry for _, key in guesses for entry in key] + list(entries(part.answer))
        is_copy = _all_equal([*numbers, *entries(carried)]) and not _all_equal(keys)
        if is_copy or (numbers <= _PLACEHOLDERS and all(map(_is_placeholder, entries(carried)))):
            return None  # such as 1 typed in every box
    return carried


def _all_equal(values: Iterable[float]) -> bool:
    return len({round(value, 9) for value in values}) == 1


def _is_placeholder(value: float) -> bool:
    return any(is_close(Reading(each), value) for each in _PLACEHOLDERS)


def _is_degenerate(typed: tuple[float, ...], key: tuple[float, ...]) -> bool:
    """Detects all zeros, or one number repeated for three or more entries that differ."""
    is_zero = all(abs(entry) <= 1e-9 * max(map(abs, key)) for entry in typed)
    return is_zero or (len(typed) > 2 and len(set(typed)) == 1 and len(set(key)) > 1)


def _is_known_mistake(part: Part, value: Value) -> bool:
    typed = [Reading(entry) for entry in entries(value)]
    return any(all(map(is_close, typed, entries(mistake.answer))) for mistake in part.mistakes)


def _apply_formula(part: Part, values: Mapping[str, Value]) -> Value | None:
    assert part.follow_through is not None
    try:
        result = part.follow_through(dict(values))
        if result is None or part.kind is PartKind.CHOICE:
            return None if result is None else str(result)
        numbers = tuple(map(float, result if isinstance(result, Iterable) else [result]))
    except Exception:  # wrong answers break a formula in any way, and then earn nothing
        return None
    return numbers if all(map(math.isfinite, numbers)) else None
