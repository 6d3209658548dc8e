"""The symbols and names that a line may use."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from quizzer.answers.tree import Call, Name, Node, UnreadableError
from quizzer.derivations.notation.domains import Domain
from quizzer.derivations.notation.trees import map_children, substitute, walk

MOST_NODES = 1500


@dataclass(frozen=True)
class Law:
    """What is known of a random variable. Each is independent of all but its partner."""

    mean: Node | None = None
    variance: Node | None = None
    chance: Node | None = None  # of being 1, for a variable that is 0 or 1
    is_symmetric: bool = False  # about zero
    partner: str = ""


@dataclass(frozen=True)
class Variable:
    domain: Domain  # of each entry
    shape: tuple[str, ...] = ()  # the names of its sizes
    structure: str = ""  # simplex, unit, centred, symmetric, row, balancing or aligned
    partner: str = ""  # the vector that it balances, or is aligned with
    law: Law | None = None


@dataclass(frozen=True)
class Meaning:
    """What a name stands for. Its body holds symbols, but no other names."""

    body: Node
    parameters: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scope:
    """A goal may ask for or forbid a symbol. A name only abbreviates, so goals see through it."""

    sizes: tuple[str, ...] = ()  # smallest first
    variables: Mapping[str, Variable] = field(default_factory=dict)
    defined: Mapping[str, Node] = field(default_factory=dict)  # symbols made of other symbols
    names: Mapping[str, tuple[Meaning, ...]] = field(default_factory=dict)
    either: Mapping[str, tuple[str, ...]] = field(
        default_factory=dict
    )  # v, for the old v or the new
    aliases: Mapping[Node, Node] = field(default_factory=dict)
    unknowns: frozenset[str] = frozenset()  # those that may be written w*, ŵ or w_opt
    subject: Node | None = None  # what ∇L and dJ/dw differentiate
    variable: str = ""  # what ∇ and a prime differentiate with respect to

    @cached_property
    def families(self) -> Mapping[str, tuple[str, ...]]:
        """The symbols x1, x2 and x3 of a small case can also be used as one vector, x."""
        members = defaultdict(list)
        for symbol in sorted([*self.variables, *self.defined]):
            if numbered := re.fullmatch(r"(\D+)(\d)", symbol):
                members[numbered[1]].append(symbol)
        taken = {*self.variables, *self.defined}
        return {
            stem: tuple(each) for stem, each in members.items() if each[1:] and stem not in taken
        }

    @cached_property
    def symbols(self) -> frozenset[str]:
        return frozenset([*self.sizes, *self.variables, *self.defined])

    @cached_property
    def known(self) -> frozenset[str]:
        return self.symbols | {*self.families, *self.names, *self.either}

    @property
    def has_arrays(self) -> bool:
        return bool(self.sizes or self.families)

    @property
    def is_random(self) -> bool:
        return any(variable.law for variable in self.variables.values())

    def may_be_array(self, name: str) -> bool:
        if name in self.variables:
            return bool(self.variables[name].shape)
        return self.has_arrays and name not in self.sizes

    def define(self, name: str, *meanings: Meaning) -> "Scope":
        either = {other: options for other, options in self.either.items() if other != name}
        return replace(self, names={**self.names, name: meanings}, either=either)

    def meaning(self, name: str, arguments: int = 0) -> Meaning | None:
        meanings = self.names.get(name, ())
        return next((each for each in meanings if len(each.parameters) == arguments), None)

    def inline(self, node: Node) -> Node:
        """Replaces each name with what it stands for."""
        inlined = self._inline(node)
        if next(islice(walk(inlined), MOST_NODES, None), None):
            raise UnreadableError(
                f"With its names written out, that has over {MOST_NODES:,} pieces. Simplify it."
            )
        return inlined

    def _inline(self, node: Node) -> Node:
        if self.aliases and node in self.aliases:
            return self.aliases[node]
        if type(node) is Name and (meaning := self.meaning(node.name)):
            return meaning.body
        node = map_children(node, self._inline)
        if isinstance(node, Call) and (meaning := self.meaning(node.function, len(node.arguments))):
            return substitute(
                meaning.body, dict(zip(meaning.parameters, node.arguments, strict=True))
            )
        return node
