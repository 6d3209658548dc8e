"""The derivations declared in data/derivations/, a file a topic."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from quizzer.answers.parsing import parse
from quizzer.card import Card, CardKind
from quizzer.curriculum import derivation_files
from quizzer.curriculum.tables import read_tables
from quizzer.derivations.forms import Form
from quizzer.derivations.notation.domains import read_domain
from quizzer.derivations.notation.statements import read_statement
from quizzer.derivations.stages import ModelStep, Stage, Task
from quizzer.errors import QuizzerError, unknown_name


@dataclass(frozen=True)
class _StageTable:
    goal: str
    start: str
    steps: tuple[tuple[str, str], ...]  # each is a line and its reason
    form: Form = field(default_factory=Form)
    symbols: Mapping[str, str] = field(default_factory=dict)
    # A task's key holds its variable. A stage with none of these keys is a rewrite.
    differentiate: str = ""
    limit: str = ""
    solve: str = ""

    def __post_init__(self) -> None:
        if not self.steps:
            raise QuizzerError("The list of steps is empty. Add some.")
        if len(self.tasks) > 1:
            raise QuizzerError("A stage takes only one of differentiate, limit and solve.")

    @property
    def tasks(self) -> list[tuple[Task, str]]:
        return [(task, variable) for task in Task if (variable := getattr(self, task, ""))]


@dataclass(frozen=True)
class _DerivationTable:
    title: str
    summary: str
    par_seconds: int
    prerequisites: tuple[str, ...]
    setting: str
    meaning: str
    symbols: Mapping[str, str]
    stages: tuple[_StageTable, ...]
    aliases: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.stages:
            raise QuizzerError("The list of stages is empty. Add some.")


@dataclass(frozen=True)
class Derivation:
    card: Card
    setting: str
    stages: tuple[Stage, ...]
    meaning: str


def read_derivations(path: Path) -> tuple[Card, ...]:
    return tuple(
        Card(
            id=derivation_id,
            kind=CardKind.DERIVATION,
            deck="Derivations",
            topic=path.stem,
            front=table.title,
            back=table.summary,
            path=str(path),
            par_seconds=table.par_seconds,
            prerequisites=table.prerequisites,
        )
        for derivation_id, table in _tables(path).items()
    )


def derivations() -> Mapping[str, Card]:
    return {card.id: card for path in derivation_files() for card in read_derivations(path)}


@cache
def find_derivation(derivation_id: str) -> Derivation:
    cards = derivations()
    if derivation_id not in cards:
        raise unknown_name("derivation", derivation_id, cards, "`quizzer skills` lists them all.")
    card = cards[derivation_id]
    table = _tables(Path(card.path))[derivation_id]
    stages: list[Stage] = []
    for stage in table.stages:
        symbols = {**table.symbols, **stage.symbols}
        stages.append(_stage(stage, symbols, table.aliases, stages))
    return Derivation(card, table.setting.strip(), tuple(stages), table.meaning)


@cache
def _tables(path: Path) -> Mapping[str, _DerivationTable]:
    return read_tables(path, _DerivationTable)


def _stage(
    table: _StageTable, symbols: Mapping[str, str], aliases: Mapping[str, str], earlier: list[Stage]
) -> Stage:
    domains = {name: read_domain(text) for name, text in symbols.items() if text[0] != "="}
    definitions = {
        name: parse(text[1:], domains) for name, text in symbols.items() if text[0] == "="
    }

    def result(reference: re.Match[str]) -> str:
        """`{1}` is the first stage's result, so a link between stages cannot be miscopied."""
        return f"({earlier[int(reference[1]) - 1].steps[-1].typed.rpartition('=')[2]})"

    task, variable = table.tasks[0] if table.tasks else (Task.REWRITE, "")
    return Stage(
        task=task,
        variable=variable,
        goal=table.goal,
        opening=read_statement(re.sub(r"\{(\d)\}", result, table.start), symbols),
        steps=tuple(
            ModelStep(line, read_statement(line, symbols), reason) for line, reason in table.steps
        ),
        form=table.form,
        domains=domains,
        definitions=definitions,
        aliases=aliases,
    )
