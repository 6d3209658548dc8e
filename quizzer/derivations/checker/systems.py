"""Equations in a vector: putting a solution in, and asking whether it is the only one nearby."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from quizzer.answers.tree import Node
from quizzer.derivations.checker.calculator import Calculator
from quizzer.derivations.checker.claims import Comparison
from quizzer.derivations.checker.points import moderate_points
from quizzer.derivations.expansion.arrays import Algebra, Array
from quizzer.derivations.expansion.scalars import Scalars
from quizzer.derivations.limits import UndecidedError
from quizzer.derivations.notation.domains import Domain

_STEP = "0.001"
_SMALLEST_PIVOT = 1e-9
_MOST_UNKNOWNS = 8


def put_in(
    scalars: Scalars, line: Sequence[Comparison], unknown: Array, value: Array
) -> list[Comparison]:
    replaced = scalars.replacer(dict(zip(map(id, unknown.entries), value.entries, strict=True)))
    return [replace(each, left=replaced(each.left), right=replaced(each.right)) for each in line]


def linear_root(algebra: Algebra, gradient: Array, unknown: Array) -> Array:
    """Takes one Newton step from zero, which reaches the root if the gradient is linear."""
    scalars = algebra.scalars
    if (
        len(unknown.shape) > 1
        or gradient.shape != unknown.shape
        or len(unknown.entries) > _MOST_UNKNOWNS
    ):
        raise UndecidedError("The point where this gradient vanishes cannot be found.")
    at_zero = scalars.replacer(dict.fromkeys(map(id, unknown.entries), scalars.zero))
    hessian = Array(unknown.shape * 2, scalars.derivatives(gradient.entries, unknown.entries))
    step = algebra.multiply(algebra.inverse(hessian.map(at_zero)), gradient.map(at_zero))
    return step.map(scalars.negative)


def is_isolated(
    scalars: Scalars,
    line: Sequence[Comparison],
    unknown: Array,
    solution: Array,
    domains: Mapping[str, Domain],
    calculator: Calculator,
) -> bool:
    """Says whether a small step from the solution, in any direction, breaks the equations."""
    equations = [each for each in line if each.relation == "="]

    def stepped(place: int) -> list[Comparison]:
        entries: list[Node] = list(solution.entries)
        entries[place] = scalars.binary("+", entries[place], scalars.number(_STEP))
        return put_in(scalars, equations, unknown, Array(solution.shape, entries))

    steps = [stepped(place) for place in range(len(solution.entries))]
    for point, is_generic in moderate_points(domains):
        with suppress(ArithmeticError):
            if is_generic:
                gaps = [
                    [calculator.compare(it.left, it.right, point)[2] for it in each]
                    for each in steps
                ]
                return _are_independent([[float(gap) for gap in row] for row in gaps])
    raise UndecidedError


def _are_independent(vectors: list[list[float]]) -> bool:
    """Runs Gaussian elimination, with each vector scaled to a largest entry of 1."""
    done: list[tuple[int, list[float]]] = []
    for vector in vectors:
        scale = max(map(abs, vector), default=0) or 1
        vector = [entry / scale for entry in vector]
        for pivot, other in done:
            ratio = vector[pivot] / other[pivot]
            vector = [a - ratio * b for a, b in zip(vector, other, strict=True)]
        sizes = [abs(entry) for entry in vector]
        if max(sizes, default=0) < _SMALLEST_PIVOT:
            return False
        done.append((sizes.index(max(sizes)), vector))
    return True
