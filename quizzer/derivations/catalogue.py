"""The derivations declared in data/derivations/, a file a topic."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from quizzer.answers.parsing import parse
from quizzer.bundled import derivation_files
from quizzer.card import Card, CardKind
from quizzer.derivations.forms import Form
from quizzer.derivations.notation.domains import read_domain
from quizzer.derivations.notation.statements import read_statement
from quizzer.derivations.stages import ModelStep, Stage, Task
from quizzer.errors import unknown_name

_Table = Mapping[str, Any]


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
            front=table["title"],
            back=table["summary"],
            path=str(path),
            par_seconds=table["par_seconds"],
            prerequisites=tuple(table["prerequisites"]),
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
    for stage in table["stages"]:
        symbols = table["symbols"] | stage.get("symbols", {})
        stages.append(_stage(stage, symbols, table.get("aliases", {}), stages))
    return Derivation(card, table["setting"].strip(), tuple(stages), table["meaning"])


@cache
def _tables(path: Path) -> _Table:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _stage(
    table: _Table, symbols: Mapping[str, str], aliases: Mapping[str, str], earlier: list[Stage]
) -> Stage:
    domains = {name: read_domain(text) for name, text in symbols.items() if text[0] != "="}
    definitions = {
        name: parse(text[1:], domains) for name, text in symbols.items() if text[0] == "="
    }

    def result(reference: re.Match[str]) -> str:
        """`{1}` is the first stage's result, so a link between stages cannot be miscopied."""
        return f"({earlier[int(reference[1]) - 1].steps[-1].typed.rpartition('=')[2]})"

    task = next((task for task in Task if task in table), Task.REWRITE)
    return Stage(
        task=task,
        variable=table.get(task, ""),
        goal=table["goal"],
        opening=read_statement(re.sub(r"\{(\d)\}", result, table["start"]), symbols),
        steps=tuple(
            ModelStep(line, read_statement(line, symbols), reason)
            for line, reason in table["steps"]
        ),
        form=Form(**table.get("form", {})),
        domains=domains,
        definitions=definitions,
        aliases=aliases,
    )
