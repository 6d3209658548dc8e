"""Looks for a point at which two expressions differ."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from quizzer.answers.tree import Binary, Call, Node, Number
from quizzer.derivations.checker.calculator import Calculator, OutOfRangeError, UndefinedError
from quizzer.derivations.checker.points import friendly_points, points_near, scattered_points
from quizzer.derivations.notation.display import show_symbol
from quizzer.derivations.notation.domains import Domain, Point
from quizzer.derivations.notation.trees import symbols_in, walk

_FEWEST_AGREEMENTS = 16
_MOST_LANDMARKS = 4
_KINKED = {"abs", "max", "min", "sqrt", "floor", "ceil", "asin", "acos", "atan"}


@dataclass(frozen=True)
class Finding:
    """If a line is neither confirmed nor refuted, the samples could not decide it."""

    confirmed: bool = False
    counterexample: str | None = None


def describe_point(point: Point, names: Collection[str], calculator: Calculator) -> str:
    values = [
        f"{show_symbol(name)} = {calculator.show(value, 8)}"
        for name, value in point.items()
        if name in names
    ]
    return f"at {', '.join(values)} " if values else ""


def sample_equality(
    line: Node, truth: Node, truth_name: str, domains: Mapping[str, Domain], deadline: float
) -> Finding:
    """`truth_name` is how a counterexample refers to `truth`."""
    calculator, names = Calculator(deadline), symbols_in(line, truth)
    agreements = 0
    undefined: list[Point] = []
    try:
        for point, is_generic in _points(line, domains):
            try:
                yours, theirs, gap = calculator.compare(line, truth, point)
            except OutOfRangeError:
                continue
            except UndefinedError:
                undefined.append(point)
                # A hole at a special value, as y/y has at 0, is not held against a line.
                if is_generic:
                    at = describe_point(undefined[0], names, calculator)
                    value = calculator.show(calculator.exact(truth, undefined[0]))
                    return Finding(False, f"{at}your line is undefined, {truth_name} is {value}")
                continue
            if gap:
                at = describe_point(point, names, calculator)
                if shown := calculator.contrast(yours, theirs):
                    fault = f"is {shown[0]}, {truth_name} is {shown[1]}"
                else:
                    fault = f"differs from {truth_name} by {calculator.show(abs(gap))}"
                return Finding(False, f"{at}your line {fault}")
            agreements += 1
    except (TimeoutError, ArithmeticError):
        return Finding()
    return Finding(confirmed=agreements >= _FEWEST_AGREEMENTS)


def landmarks(*nodes: Node) -> list[Fraction]:
    """Returns the numbers in the expressions that are furthest in scale from 1."""
    numerals = {node.digits for node in walk(*nodes) if isinstance(node, Number)}
    values = {Fraction(digits) for digits in numerals if 1e-300 < float(digits) < 1e300}
    return sorted(values - {1, 2}, key=lambda it: (-max(it, 1 / it), it))[:_MOST_LANDMARKS]


def _points(line: Node, domains: Mapping[str, Domain]) -> Iterator[tuple[Point, bool]]:
    """Yields each point, and whether it is generic: unlikely to fall on a special value."""
    rng = Random(0)  # the same line always gets the same verdict
    yield from ((point, False) for point in friendly_points(domains))
    yield from ((point, True) for point in scattered_points(domains, rng))
    if any(map(_may_kink, walk(line))):
        yield from ((point, False) for point in points_near(landmarks(line), domains, rng))


def _may_kink(node: Node) -> bool:
    if isinstance(node, Binary) and node.operator == "^":
        return not (isinstance(node.right, Number) and node.right.digits.isdigit())
    return isinstance(node, Call) and node.function in _KINKED
