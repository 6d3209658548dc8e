"""One stage of a derivation: where it starts, the model's steps, and what finishes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from quizzer.answers.spelling import MAX_LENGTH
from quizzer.answers.tree import Node, UnreadableError
from quizzer.derivations.checker.claims import Claim, Equal, SameSolutions
from quizzer.derivations.forms import Form, isolates
from quizzer.derivations.notation.calculus import derivative_variables, worked_out
from quizzer.derivations.notation.display import show_statement, show_symbol
from quizzer.derivations.notation.domains import Domain
from quizzer.derivations.notation.shorthand import (
    as_declared,
    intervals_as_bounds,
    strip_decoration,
)
from quizzer.derivations.notation.statements import Statement, read_statement
from quizzer.derivations.notation.trees import substitute, symbols_in


class Task(StrEnum):
    REWRITE = "rewrite"
    DIFFERENTIATE = "differentiate"
    LIMIT = "limit"  # as the variable grows without bound
    SOLVE = "solve"


@dataclass(frozen=True)
class ModelStep:
    typed: str
    statement: Statement
    reason: str


@dataclass(frozen=True)
class Stage:
    task: Task
    variable: str  # the variable of the derivative or the limit, or the unknown
    goal: str
    opening: Statement
    steps: tuple[ModelStep, ...]
    form: Form
    domains: Mapping[str, Domain]
    definitions: Mapping[str, Node]  # symbols that stand for expressions in the others
    aliases: Mapping[str, str]  # other names for symbols

    @property
    def symbols(self) -> tuple[str, ...]:
        return (*self.domains, *self.definitions)

    @property
    def result(self) -> Statement:
        return self.steps[-1].statement

    @property
    def start(self) -> str:
        shown, variable = show_statement(self.opening), show_symbol(self.variable)
        if self.task is Task.DIFFERENTIATE:
            return f"d/d{variable} [{shown}]"
        return f"lim {variable}→∞ [{shown}]" if self.task is Task.LIMIT else shown

    def show(self, step: ModelStep) -> str:
        return ("⇔ " if self.task is Task.SOLVE else "= ") + show_statement(step.statement)

    def read(self, text: str) -> Statement:
        statement = read_statement(self._expand_shorthand(text), self.symbols)
        own = {self.variable} if self.task is Task.DIFFERENTIATE else set()
        if strays := derivative_variables(*statement.sides) - own:
            by = show_symbol(min(strays))
            raise UnreadableError(f"This stage takes no derivative by {by}. Work it out.")
        if self.task is Task.SOLVE:
            is_equation = "=" in self.result.chains[0].relations
            signs = [set(chain.relations) for chain in statement.chains]
            # ξ = max(0, 1 − y·f) is the right bound in the wrong form, which is not a mistake.
            if not all(signs) or (not is_equation and signs == [{"="}]):
                kind = "an equation" if is_equation else "an inequality"
                raise UnreadableError(
                    f"This stage solves for {show_symbol(self.variable)}. "
                    f"Type {kind}, with both sides."
                )
        elif len(statement.chains) > 1 or set(statement.chains[0].relations) - {"="}:
            raise UnreadableError("This stage takes an expression, or several joined by =.")
        return statement

    def _expand_shorthand(self, text: str) -> str:
        if len(text) > MAX_LENGTH:  # read_statement will refuse it
            return text
        text = as_declared(text, self.symbols, self.aliases)
        if self.task is not Task.SOLVE:
            return text
        for unknown in (self.variable, show_symbol(self.variable)):
            text = strip_decoration(text, unknown)
        return intervals_as_bounds(text)

    def claim(self, line: Statement, truth: Statement) -> Claim:
        """Returns what must hold for the line to follow from `truth`."""
        definitions = self.definitions
        if self.task is Task.SOLVE:
            conditions, solved = line.comparisons(definitions), truth.comparisons(definitions)
            return SameSolutions(conditions, solved, self.variable, self.domains)
        sides = tuple(worked_out(substitute(side, definitions)) for side in line.sides)
        return Equal(sides, substitute(truth.sides[0], definitions), self.domains)

    def shortfall(self, statement: Statement) -> str:
        """Says why a true line does not finish the stage, or returns "" if it does."""
        sides = statement.sides
        if self.task is Task.SOLVE:
            if not isolates(statement, self.variable):
                return f"{show_symbol(self.variable)} does not stand alone"
            if symbols_in(*sides)[self.variable] > self.form.at_most.get(self.variable, len(sides)):
                return "it is not yet a single bound"
            sides = tuple(side for side in sides if self.variable not in symbols_in(side))
        shortfalls = [
            "there is a derivative to work out"
            if derivative_variables(side)
            else self.form.shortfall(side)
            for side in sides
        ]
        return shortfalls[-1] if all(shortfalls) else ""
