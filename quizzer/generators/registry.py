"""The skills listed in data/skills/, which has one file per topic."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from quizzer.card import Card, CardKind
from quizzer.curriculum import skill_files
from quizzer.curriculum.tables import place_of, read_tables
from quizzer.errors import QuizzerError, unknown_name

Scenario = SimpleNamespace


@dataclass(frozen=True)
class Skill:
    card: Card
    scenarios: tuple[Scenario, ...]
    neutral: Scenario  # the setting for the learner's own numbers

    @property
    def module_name(self) -> str:
        return f"quizzer.generators.{self.card.topic}.{self.card.id}".replace("-", "_")


@dataclass(frozen=True)
class _SkillTable:
    title: str
    summary: str
    par_seconds: int
    prerequisites: tuple[str, ...]
    scenarios: tuple[Mapping[str, Any], ...]  # each skill chooses the keys of its own scenarios
    neutral: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.scenarios:
            raise QuizzerError("The list of scenarios is empty. Add some.")


def read_skills(path: Path) -> tuple[Card, ...]:
    return tuple(skill.card for skill in _read(path))


def skills() -> Mapping[str, Card]:
    return {card.id: card for path in skill_files() for card in read_skills(path)}


@cache
def find_skill(skill_id: str) -> Skill:
    for path in skill_files():
        for skill in _read(path):
            if skill.card.id == skill_id:
                _require_module(skill)
                return skill
    raise unknown_name("skill", skill_id, skills(), "`quizzer skills` lists them all.")


def _require_module(skill: Skill) -> None:
    module = Path(skill.module_name.replace(".", "/") + ".py")
    for path, contents in (
        (module, "with the functions draw and solve"),
        (module.with_name("__init__.py"), "and leave it empty"),
    ):
        if not (Path(__file__).parents[2] / path).is_file():
            place = place_of(skill.card.path, skill.card.id)
            raise QuizzerError(f"{place}: This skill needs {path}. Create it, {contents}.")


@cache
def _read(path: Path) -> tuple[Skill, ...]:
    found = []
    for skill_id, table in read_tables(path, _SkillTable).items():
        card = Card(
            id=skill_id,
            kind=CardKind.SKILL,
            deck="Skills",
            topic=path.stem,
            front=table.title,
            back=table.summary,
            path=str(path),
            par_seconds=table.par_seconds,
            prerequisites=table.prerequisites,
        )
        scenarios = tuple(Scenario(**words) for words in table.scenarios)
        neutral = Scenario(**table.neutral) if table.neutral else scenarios[0]
        found.append(Skill(card, scenarios, neutral))
    return tuple(found)
