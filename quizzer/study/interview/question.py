"""One question of a mock, with whatever the learner has put down so far."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from quizzer.card import Card, CardKind
from quizzer.cards.rubric import Rubric, read_rubric

STORY_TAG = "story"


class Phase(StrEnum):
    WARM_UP = "Warm-up"
    THREADS = "Concepts and calculations"
    WHITEBOARD = "Whiteboard"
    SCENARIO = "Applied scenario"


@dataclass
class Question:
    card: Card  # a copy, so that editing a deck cannot break a paused mock
    phase: Phase
    seed: int | None = None
    givens: dict[str, Any] = field(default_factory=dict)
    twisted: bool = False
    typed: dict[str, str] = field(default_factory=dict)
    notes: str = ""
    ticks: list[int] | None = None  # None until the key points have been shown
    stages: list[list[str]] = field(default_factory=lambda: [[]])  # whiteboard lines
    unsent_line: str = ""
    line_notes: list[str] = field(default_factory=list)  # the checker's word on those lines
    seconds: float = 0.0
    score: float | None = None  # from 0 to 1, once answered
    grade: int | None = None

    @property
    def is_open(self) -> bool:
        return self.card.kind is CardKind.INTERVIEW

    @property
    def is_derivation(self) -> bool:
        return self.card.kind is CardKind.DERIVATION

    @property
    def is_story(self) -> bool:
        return STORY_TAG in self.card.tags

    @property
    def rubric(self) -> Rubric:
        return read_rubric(self.card.back) or Rubric((), ())

    @property
    def par_seconds(self) -> int:
        if self.is_open:
            return 120 if self.is_story else 30 + 12 * len(self.rubric.points)
        whole = self.card.par_seconds or 20
        return max(30, whole // 2) if self.twisted else whole

    @property
    def is_attempted(self) -> bool:
        written = [self.notes, self.unsent_line, *self.typed.values()]
        return any(map(str.strip, written)) or any(self.stages) or self.ticks is not None

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"card": vars(self.card)}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Question":
        restored: dict[str, Any] = {
            "card": Card.from_json(saved["card"]),
            "phase": Phase(saved["phase"]),
        }
        return cls(**saved | restored)
