"""One stage of a derivation: where it starts, the model's steps, and what finishes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from quizzer.answers.tree import Call, Name, Node, UnreadableError
from quizzer.derivations.expansion.expander import Expander
from quizzer.derivations.forms import Form
from quizzer.derivations.limits import Work
from quizzer.derivations.notation.chains import Chain
from quizzer.derivations.notation.display import Display, show_symbol
from quizzer.derivations.notation.readings import Reading
from quizzer.derivations.notation.scope import Scope
from quizzer.derivations.notation.trees import ONE, call, calls_in, free_indices, names_in, walk

_UNWORKED = {"derivative", "slope"}


class Task(StrEnum):
    REWRITE = "rewrite"
    DIFFERENTIATE = "differentiate"
    LIMIT = "limit"  # as the variable grows without bound
    SOLVE = "solve"


@dataclass(frozen=True)
class ModelStep:
    typed: str
    chains: tuple[Chain, ...]
    reason: str


@dataclass(frozen=True)
class Stage:
    task: Task
    variable: str  # the variable of the derivative or the limit, or the unknown
    goal: str
    opening: tuple[Chain, ...]
    steps: tuple[ModelStep, ...]
    form: Form
    scope: Scope
    symbols: tuple[str, ...]  # those that the learner is shown

    @cached_property
    def display(self) -> Display:
        return Display(
            has_matrices=bool(self.scope.sizes), sigma_is_taken="sigma" in self.scope.known
        )

    @cached_property
    def function(self) -> Node:
        """The expression that the stage starts from."""
        return self.scope.inline(self.opening[0].sides[-1])

    @cached_property
    def result(self) -> Node:
        return self.scope.inline(self.steps[-1].chains[0].sides[-1])

    @property
    def sought(self) -> str:
        """This is what a counterexample calls the result."""
        if self.task is Task.DIFFERENTIATE:
            return "the gradient" if self.scope.may_be_array(self.variable) else "the derivative"
        return "the limit" if self.task is Task.LIMIT else "the start"

    @property
    def start(self) -> str:
        if self.task is Task.DIFFERENTIATE:
            unworked = call("derivative", self.opening[0].sides[-1], Name(self.variable))
            return self.display.expression(unworked)
        shown = self.display.chains(self.opening)
        return f"lim {show_symbol(self.variable)}→∞ [{shown}]" if self.task is Task.LIMIT else shown

    @cached_property
    def legend(self) -> str:
        """Lists the symbols, each with its shape unless it is a number."""
        sizes = {name: 2 + place for place, name in enumerate(self.scope.sizes)}
        expander = Expander(self.scope, sizes, Reading(), Work())

        def with_shape(name: str) -> str:
            shape = expander.value(self.scope.inline(Name(name))).shape if sizes else ()
            variable = self.scope.variables.get(name)
            notes = ["×".join(shape)] if shape and shape != ("I",) else []
            notes += ["random"] if variable and variable.law else []
            return show_symbol(name) + (f" ({', '.join(notes)})" if notes else "")

        return ", ".join(map(with_shape, self.symbols))

    def show(self, step: ModelStep) -> str:
        shown = self.display.chains(step.chains)
        if self.task is Task.SOLVE:
            return f"⇔ {shown}"
        return shown if step.chains[0].relations else f"= {shown}"

    def shortfall(self, chains: Sequence[Chain], reading: Reading, work: Work) -> str:
        """Says why a true line, with its names written out, does not finish the stage, or ""."""
        sides = [side for chain in chains for side in chain.sides]
        if self.task is Task.SOLVE:
            others = [side for side in sides if side != Name(self.variable)]
            if not self.isolates(chains):
                return f"{show_symbol(self.variable)} does not stand alone"
            if len(sides) - len(others) > self.form.at_most.get(self.variable, len(sides)):
                return "it is not yet a single bound"
            sides = others
        shortfalls = [self._shortfall_of(side, reading, work) for side in sides]
        return shortfalls[-1] if all(shortfalls) else ""

    def isolates(self, chains: Sequence[Chain]) -> bool:
        sides = [side for chain in chains for side in chain.sides]
        others = [side for side in sides if side != Name(self.variable)]
        return len(others) < len(sides) and not any(map(self.depends_on_unknown, others))

    def depends_on_unknown(self, node: Node) -> bool:
        names = names_in(node)
        formulas = (self.scope.defined[name] for name in names if name in self.scope.defined)
        return self.variable in names or any(map(self.depends_on_unknown, formulas))

    def _shortfall_of(self, side: Node, reading: Reading, work: Work) -> str:
        scope, calls = self.scope, calls_in(side)
        if calls & _UNWORKED or self._has_derivative_prime(side, reading, work):
            return "there is a derivative to work out"
        if "limit" in calls:
            return "there is a limit to work out"
        if scope.sizes or scope.is_random:
            return self.form.shortfall(side)
        try:  # a small case is judged with its sums and dot products written out
            entries = Expander(scope, {}, reading, work, opaque=True).value(side).entries
        except (UnreadableError, KeyError):
            return "it still has a sum or an index"
        return next(filter(None, map(self.form.shortfall, entries)), "")

    def _has_derivative_prime(self, side: Node, reading: Reading, work: Work) -> bool:
        """A prime transposes an array, but differentiates a number."""
        primed = [
            it.arguments[0] for it in walk(side) if isinstance(it, Call) and it.function == "prime"
        ]
        sizes = {name: 2 + place for place, name in enumerate(self.scope.sizes)}
        expander = Expander(self.scope, sizes, reading, work)
        return any(
            not free_indices(it) and it != ONE and not expander.value(it).shape for it in primed
        )
