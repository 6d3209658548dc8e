"""Looks for a point at which a comparison fails."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random

from quizzer.answers.tree import Binary, Call, Node, Number
from quizzer.derivations.checker.calculator import Calculator, OutOfRangeError, UndefinedError
from quizzer.derivations.checker.claims import Comparison, Finding
from quizzer.derivations.checker.points import (
    friendly_points,
    moderate_points,
    points_near,
    scattered_points,
)
from quizzer.derivations.notation.display import show_symbol
from quizzer.derivations.notation.domains import Domain, Point
from quizzer.derivations.notation.trees import distinct, names_in

_FEWEST_AGREEMENTS = 16
# A point with dozens of random entries tests far more than a point with two.
_FEWEST_AGREEMENTS_OF_ARRAYS = 3
_MOST_LANDMARKS = 4
_KINKED = {"abs", "max", "min", "sqrt", "floor", "ceil", "asin", "acos", "atan", "sign"}

Describe = Callable[[Point], str]


def describe_point(point: Point, names: Collection[str], calculator: Calculator) -> str:
    values = [
        f"{show_symbol(name)} = {calculator.show(value, 8)}"
        for name, value in point.items()
        if name in names
    ]
    return f"at {', '.join(values)} " if values else ""


def sample_numbers(
    comparisons: Sequence[Comparison], domains: Mapping[str, Domain], calculator: Calculator
) -> Finding:
    names = names_in(*sides_of(comparisons))
    points = _points(sides_of(comparisons), domains)
    return _sample(
        comparisons,
        points,
        calculator,
        lambda at: describe_point(at, names, calculator),
        _FEWEST_AGREEMENTS,
    )


def sample_arrays(
    comparisons: Sequence[Comparison],
    domains: Mapping[str, Domain],
    calculator: Calculator,
    describe: Describe,
) -> Finding:
    points = moderate_points(domains)
    return _sample(comparisons, points, calculator, describe, _FEWEST_AGREEMENTS_OF_ARRAYS)


def sides_of(comparisons: Iterable[Comparison]) -> list[Node]:
    return [side for each in comparisons for side in (each.left, each.right)]


def landmarks(*nodes: Node) -> list[Fraction]:
    """Returns the numbers in the expressions that are furthest in scale from 1."""
    numerals = {node.digits for node in distinct(*nodes) if isinstance(node, Number)}
    values = {Fraction(digits) for digits in numerals if 1e-300 < float(digits) < 1e300}
    return sorted(values - {1, 2}, key=lambda it: (-max(it, 1 / it), it))[:_MOST_LANDMARKS]


def _sample(
    comparisons: Sequence[Comparison],
    points: Iterable[tuple[Point, bool]],
    calculator: Calculator,
    describe: Describe,
    fewest: int,
) -> Finding:
    agreements, first_hole = 0, None
    for point, is_generic in points:
        try:
            failure = next(
                filter(None, (_failure(it, point, calculator) for it in comparisons)), ""
            )
        except OutOfRangeError:
            continue
        except UndefinedError:
            hole = _hole(comparisons, point, calculator)
            first_hole = first_hole or (hole and describe(point) + hole)
            # A hole at a special value, as y/y has at 0, is not held against a line.
            if is_generic and hole:
                return Finding(counterexample=first_hole)
            continue
        if failure:
            return Finding(counterexample=describe(point) + failure)
        agreements += 1
    return Finding(confirmed=agreements >= fewest)


def _failure(comparison: Comparison, point: Point, calculator: Calculator) -> str:
    left, right, gap = calculator.compare(comparison.left, comparison.right, point)
    if comparison.is_met_by(gap):
        return ""
    first, second = comparison.names
    entry = f"({comparison.entry}) " if comparison.entry else ""
    if shown := calculator.contrast(left, right) if gap else (calculator.show(left),) * 2:
        return f"{entry}{first} is {shown[0]}, {second} is {shown[1]}"
    return f"{entry}{first} differs from {second} by {calculator.show(abs(gap))}"


def _hole(comparisons: Sequence[Comparison], point: Point, calculator: Calculator) -> str:
    """Describes a comparison that has a value on just one side."""

    def shown(node: Node) -> str:
        try:
            return calculator.show(calculator.compare(node, node, point)[0])
        except UndefinedError:
            return "undefined"
        except OutOfRangeError:
            return "very large or small"

    for each in comparisons:
        left, right = shown(each.left), shown(each.right)
        if "undefined" in (left, right) and left != right:
            return f"{each.names[0]} is {left}, {each.names[1]} is {right}"
    return ""


def _points(sides: Sequence[Node], domains: Mapping[str, Domain]) -> Iterator[tuple[Point, bool]]:
    """Yields each point, and whether it is generic: unlikely to fall on a special value."""
    rng = Random(0)  # the same line always gets the same verdict
    yield from ((point, False) for point in friendly_points(domains))
    yield from ((point, True) for point in scattered_points(domains, rng))
    if any(map(_may_kink, distinct(*sides))):
        yield from ((point, False) for point in points_near(landmarks(*sides), domains, rng))


def _may_kink(node: Node) -> bool:
    if isinstance(node, Binary) and node.operator == "^":
        return not (isinstance(node.right, Number) and node.right.digits.isdigit())
    return isinstance(node, Call) and node.function in _KINKED
