"""The skills listed in data/skills/, a file a topic."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from quizzer.bundled import skill_files
from quizzer.card import Card, CardKind
from quizzer.errors import unknown_name

Scenario = SimpleNamespace


@dataclass(frozen=True)
class Skill:
    card: Card
    scenarios: tuple[Scenario, ...]
    neutral: Scenario  # the setting for the learner's own numbers

    @property
    def module_name(self) -> str:
        return f"quizzer.generators.{self.card.topic}.{self.card.id}".replace("-", "_")


def read_skills(path: Path) -> tuple[Card, ...]:
    return tuple(skill.card for skill in _read(path))


def skills() -> Mapping[str, Card]:
    return {card.id: card for path in skill_files() for card in read_skills(path)}


@cache
def find_skill(skill_id: str) -> Skill:
    for path in skill_files():
        for skill in _read(path):
            if skill.card.id == skill_id:
                return skill
    raise unknown_name("skill", skill_id, skills(), "`quizzer skills` lists them all.")


@cache
def _read(path: Path) -> tuple[Skill, ...]:
    found = []
    for skill_id, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
        card = Card(
            id=skill_id,
            kind=CardKind.SKILL,
            deck="Skills",
            topic=path.stem,
            front=table["title"],
            back=table["summary"],
            path=str(path),
            par_seconds=table["par_seconds"],
            prerequisites=tuple(table.get("prerequisites", ())),
        )
        scenarios = tuple(Scenario(**words) for words in table["scenarios"])
        neutral = Scenario(**table["neutral"]) if "neutral" in table else scenarios[0]
        found.append(Skill(card, scenarios, neutral))
    return tuple(found)
