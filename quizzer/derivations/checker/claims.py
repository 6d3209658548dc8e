"""What the checker is asked. Claims are plain data, so they can go to another process."""

from collections.abc import Mapping
from dataclasses import dataclass

from quizzer.answers.tree import Node
from quizzer.derivations.notation.domains import Domain


@dataclass(frozen=True)
class Comparison:
    left: Node
    relation: str  # one of = < ≤ ≠
    right: Node
    names: tuple[str, str] = ("the left side", "the right side")  # for a counterexample
    entry: str = ""  # which entry of two arrays it compares

    @classmethod
    def of(cls, left: Node, relation: str, right: Node, names: tuple[str, str]) -> "Comparison":
        """Turns > and ≥ round."""
        if relation in ">≥":
            return cls(right, "<" if relation == ">" else "≤", left, (names[1], names[0]))
        return cls(left, relation, right, names)

    def is_met_by(self, gap: float) -> bool:
        """The gap is the left side less the right."""
        return {"=": gap == 0, "<": gap < 0, "≤": gap <= 0, "≠": gap != 0}[self.relation]


@dataclass(frozen=True)
class Always:
    """Every comparison holds throughout the domains."""

    comparisons: tuple[Comparison, ...]
    domains: Mapping[str, Domain]


@dataclass(frozen=True)
class SameSolutions:
    """`line` has the same solutions as `solved`, which has the unknown alone on one side."""

    line: tuple[Comparison, ...]
    solved: tuple[Comparison, ...]
    unknown: str
    domains: Mapping[str, Domain]


Claim = Always | SameSolutions


@dataclass(frozen=True)
class Finding:
    """If a line is neither confirmed nor refuted, the samples could not decide it."""

    confirmed: bool = False
    counterexample: str | None = None
    is_about_shapes: bool = False
    is_weaker: bool = False  # it holds at the solution, but has others too
    claim: Claim | None = None  # what SymPy may go on to prove
    sizes: tuple[Mapping[str, int], ...] = ()  # those at which it was checked
