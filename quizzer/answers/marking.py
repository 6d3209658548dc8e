"""Verdicts on a problem's parts, and the live line under the answer box."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from quizzer.answers.choices import NONE, read_choice, same_choice
from quizzer.answers.observations import observe, observe_choices
from quizzer.answers.reading import Reading, read_number
from quizzer.answers.spelling import normalise
from quizzer.answers.terms import is_unfinished, meant_term
from quizzer.answers.tolerance import entries, is_close, is_coarse, matches
from quizzer.answers.tree import UnreadableError
from quizzer.answers.vectors import read_vector
from quizzer.figures import WORKING_DIGITS, figure
from quizzer.problem import Part, PartKind, Problem, Value

_Answer = tuple[Reading, ...] | str


class Verdict(StrEnum):
    RIGHT = "right"
    MISTAKE = "mistake"
    FOLLOW_THROUGH = "follow-through"
    WRONG = "wrong"
    IMPRECISE = "imprecise"
    UNREADABLE = "unreadable"

    @property
    def asks_again(self) -> bool:
        return self in {Verdict.IMPRECISE, Verdict.UNREADABLE}


@dataclass(frozen=True)
class Mark:
    part_id: str
    verdict: Verdict
    typed: str
    read_as: str | None
    mistake: str | None
    message: str


@dataclass(frozen=True)
class Preview:
    readable: bool
    message: str


def mark(problem: Problem, typed: Mapping[str, str]) -> tuple[Mark, ...]:
    """Marks the parts answered, in the problem's order."""
    marks = []
    values: dict[str, Value] = {}
    astray = False
    for part in problem.parts:
        carried = _carried(part, values) if astray else None
        values[part.id] = part.answer
        if part.id not in typed:
            continue
        text = typed[part.id]
        try:
            answer = _read(part, text)
        except UnreadableError as error:
            marks.append(Mark(part.id, Verdict.UNREADABLE, text, None, None, str(error)))
            continue
        verdict, mistake, message = _judge(part, answer, carried)
        marks.append(Mark(part.id, verdict, text, _shown(part, answer), mistake, message))
        if verdict is not Verdict.RIGHT and not verdict.asks_again:
            values[part.id] = _value(part, answer)
            astray = True
    return tuple(marks)


def preview(part: Part, text: str) -> Preview:
    """How the text reads. Of the key, only a vector's length is consulted."""
    try:
        reading = _shown(part, _read(part, text))
        return Preview(True, "" if part.kind is PartKind.TERM else f"reads as {reading}")
    except UnreadableError as error:
        return Preview(False, str(error) if text.strip() else "")


def _read(part: Part, text: str) -> _Answer:
    plain = normalise(text)
    if not plain:
        raise UnreadableError("Nothing to read. Type an answer.")
    match part.kind:
        case PartKind.CHOICE:
            return read_choice(text, part)
        case PartKind.TERM:
            return text.strip()
        case PartKind.VECTOR:
            return read_vector(plain, len(entries(part.answer)))
        case PartKind.EXPRESSION:
            raise UnreadableError("Algebra is checked line by line, not as a single answer.")
        case _:
            whole = part.kind is PartKind.INTEGER
            return (read_number(plain, whole=whole, in_percent=part.in_percent),)


def _judge(part: Part, answer: _Answer, carried: Value | None) -> tuple[Verdict, str | None, str]:
    if part.kind is PartKind.TERM:
        return _judge_term(part, str(answer))
    if _agrees(part, answer, part.answer):
        return Verdict.RIGHT, None, ""
    if carried is not None and _agrees(part, answer, carried):
        return Verdict.FOLLOW_THROUGH, None, "Right method: this follows from your earlier answer."
    for mistake in part.mistakes:
        if _agrees(part, answer, mistake.answer):
            return Verdict.MISTAKE, mistake.id, mistake.explanation
    if isinstance(answer, str):
        picked, wanted = (set(str(it).split(", ")) - {NONE} for it in (answer, part.answer))
        return Verdict.WRONG, None, observe_choices(picked, wanted) if part.several else ""
    key = entries(part.answer)
    if request := _asks_for_more(part, answer, key):
        return Verdict.IMPRECISE, None, request
    return Verdict.WRONG, None, observe(part.kind, answer, key)


def _judge_term(part: Part, typed: str) -> tuple[Verdict, str | None, str]:
    meant = meant_term(typed, part.terms)
    if meant is part.terms[0]:
        return Verdict.RIGHT, None, ""
    if is_unfinished(typed, part.terms):
        return Verdict.IMPRECISE, None, "That is only the start of a name. Type it in full."
    if meant is None:
        return Verdict.WRONG, None, ""
    return Verdict.MISTAKE, meant.id, f"{meant.name} is not {part.answer}."


def _agrees(part: Part, answer: _Answer, value: Value) -> bool:
    if isinstance(answer, str):
        return same_choice(answer, str(value))
    return matches(part.kind, answer, entries(value))


def _asks_for_more(part: Part, answer: tuple[Reading, ...], key: tuple[float, ...]) -> str:
    if part.in_percent and matches(part.kind, answer, [entry / 100 for entry in key]):
        return "That reads as a share of 1. Type it as a percentage."
    if part.kind is not PartKind.INTEGER and all(
        is_close(*pair) or is_coarse(*pair) for pair in zip(answer, key, strict=True)
    ):
        each = " for each entry" if len(key) > 1 else ""
        return f"Too few digits to mark. Give three significant figures{each}."
    return ""


def _carried(part: Part, values: Mapping[str, Value]) -> Value | None:
    """The part's answer given the learner's earlier ones, if they lead anywhere."""
    if part.follow_through is None:
        return None
    try:
        result = part.follow_through(dict(values))
        if result is None or part.kind is PartKind.CHOICE:
            return None if result is None else str(result)
        numbers = tuple(map(float, result if isinstance(result, Iterable) else [result]))
    except Exception:  # wrong answers break a formula in any way, and then earn nothing
        return None
    return numbers if all(map(math.isfinite, numbers)) else None


def _value(part: Part, answer: _Answer) -> Value:
    if isinstance(answer, str):
        return answer
    values = tuple(entry.value for entry in answer)
    return values if part.kind is PartKind.VECTOR else values[0]


def _shown(part: Part, answer: _Answer) -> str:
    if isinstance(answer, str):
        return answer
    shown = ", ".join(figure(entry.value, WORKING_DIGITS) for entry in answer)
    if part.kind is PartKind.VECTOR:
        return f"({shown})"
    return shown + ("%" if part.in_percent else "")
