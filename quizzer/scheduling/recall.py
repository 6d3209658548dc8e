"""Estimates of recall, from FSRS with its default weights. They never set a due date.

SM-2 has no model of forgetting, and recall read off its intervals is little better than chance.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time

import fsrs

from quizzer.scheduling import sm2
from quizzer.scheduling.events import Event, EventKind, in_effect
from quizzer.scheduling.state import KNOWN_INTERVAL

Memory = fsrs.Card

_MODEL = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
# A 5 is given for speed alone, which is less than FSRS means by Easy.
_RATINGS = {sm2.HARD: fsrs.Rating.Hard, sm2.GOOD: fsrs.Rating.Good, sm2.EASY: fsrs.Rating.Good}


def reviewed(memory: Memory | None, grade: int, day: date) -> Memory:
    memory = memory or Memory(card_id=0)
    moment = max(_noon(day), memory.last_review or _noon(day))
    return _MODEL.review_card(memory, _RATINGS.get(grade, fsrs.Rating.Again), moment)[0]


def memory_after(history: Iterable[Event]) -> Memory | None:
    memory = None
    for event in in_effect(history):
        if event.kind is EventKind.ANSWER:
            memory = reviewed(memory, event.grade or 0, event.day)
        elif event.kind is EventKind.KNOW:
            memory = reviewed(memory, sm2.GOOD, event.day)
            memory.stability = max(memory.stability or 0, KNOWN_INTERVAL)
    return memory


def recall(memory: Memory | None, day: date) -> float:
    return _MODEL.get_card_retrievability(memory, _noon(day)) if memory else 0.0


def gain(memory: Memory | None, practised_on: date, wanted_on: date) -> float:
    """Returns the expected rise in recall from one more review, repeated until it is passed."""
    chance = recall(memory, practised_on)
    passed = reviewed(memory, sm2.GOOD, practised_on)
    relearnt = reviewed(reviewed(memory, sm2.AGAIN, practised_on), sm2.GOOD, practised_on)
    expected = chance * recall(passed, wanted_on) + (1 - chance) * recall(relearnt, wanted_on)
    return expected - recall(memory, wanted_on)


def _noon(day: date) -> datetime:
    return datetime.combine(day, time(12), UTC)
