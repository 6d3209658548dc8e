"""What the checker is asked. Claims are plain data, so they can go to another process."""

from collections.abc import Mapping
from dataclasses import dataclass

from quizzer.answers.tree import Node
from quizzer.derivations.notation.domains import Domain
from quizzer.derivations.notation.statements import Comparison


@dataclass(frozen=True)
class Equal:
    """Every one of `sides` equals `truth` throughout the domains."""

    sides: tuple[Node, ...]
    truth: Node
    domains: Mapping[str, Domain]


@dataclass(frozen=True)
class SameSolutions:
    """`line` has the same solutions as `solved`, which has the unknown alone on one side."""

    line: tuple[Comparison, ...]
    solved: tuple[Comparison, ...]
    unknown: str
    domains: Mapping[str, Domain]


Claim = Equal | SameSolutions
