"""The derivations declared in data/derivations/, a file a topic."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from quizzer.answers.tree import Name
from quizzer.card import Card, CardKind
from quizzer.curriculum import derivation_files
from quizzer.curriculum.tables import place_of, read_tables
from quizzer.derivations import declarations
from quizzer.derivations.forms import Form
from quizzer.derivations.notation.chains import read_chains
from quizzer.derivations.notation.trees import call
from quizzer.derivations.stages import ModelStep, Stage, Task
from quizzer.errors import QuizzerError, unknown_name


@dataclass(frozen=True)
class _StageTable:
    goal: str
    start: str
    steps: tuple[tuple[str, str], ...]  # each is a line and its reason
    form: Form = field(default_factory=Form)
    symbols: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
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
    sizes: tuple[str, ...] = ()  # smallest first
    names: Mapping[str, str] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    shown: tuple[str, ...] = ()  # the symbols and names to list, if not all the symbols
    variable: str = ""  # what ∇ is with respect to, in a derivation that never differentiates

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
    try:
        for stage in table.stages:
            stages.append(_stage(stage, table, stages))
    except (QuizzerError, ValueError) as error:
        place = f"{place_of(card.path, derivation_id)}, stage {len(stages) + 1}"
        raise QuizzerError(f"{place}: {error}") from error
    return Derivation(card, table.setting.strip(), tuple(stages), table.meaning)


@cache
def _tables(path: Path) -> Mapping[str, _DerivationTable]:
    return read_tables(path, _DerivationTable)


def _stage(table: _StageTable, whole: _DerivationTable, earlier: list[Stage]) -> Stage:
    def result(reference: re.Match[str]) -> str:
        """`{1}` is the first stage's result, so a link between stages cannot be miscopied."""
        return f"({earlier[int(reference[1]) - 1].steps[-1].typed.rpartition('=')[2]})"

    task, variable = table.tasks[0] if table.tasks else (Task.REWRITE, "")
    symbols = {**whole.symbols, **table.symbols}
    slopes = [each.differentiate for each in whole.stages if each.differentiate]
    sloped = [each for each in earlier if each.task is Task.DIFFERENTIATE]
    unknowns = {name for each in whole.stages for name in (each.solve, each.differentiate) if name}
    scope = replace(
        declarations.declare_symbols(whole.sizes, symbols),
        unknowns=frozenset(unknowns),
        variable=table.differentiate
        or whole.variable
        or (sloped[-1].variable if sloped else next(iter(slopes), table.solve)),
    )
    scope = declarations.declare_names(scope, {**whole.names, **table.names})
    scope = declarations.declare_aliases(scope, whole.aliases)
    opening = read_chains(re.sub(r"(?<![_^])\{(\d)\}", result, table.start), scope)
    start = None if task is Task.SOLVE else scope.inline(opening[0].sides[-1])
    subject = sloped[-1].function if sloped and task is not Task.DIFFERENTIATE else start
    if start and task in (Task.DIFFERENTIATE, Task.LIMIT):
        start = call("limit", start) if table.limit else call("derivative", start, Name(variable))
    scope = declarations.declare_labels(scope, subject, start)
    steps = (ModelStep(line, read_chains(line, scope), reason) for line, reason in table.steps)
    shown = [name for name in whole.shown if name in scope.known or name == "I"]
    return Stage(
        task,
        variable,
        table.goal,
        opening,
        tuple(steps),
        table.form,
        scope,
        tuple(shown or symbols),
    )
