"""Looks for a point at which an expression does not approach its claimed limit."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from quizzer.derivations.checker.calculator import Calculator
from quizzer.derivations.checker.claims import Comparison, Finding
from quizzer.derivations.checker.points import friendly_points
from quizzer.derivations.checker.sampling import describe_point, sides_of
from quizzer.derivations.notation.domains import Domain
from quizzer.derivations.notation.trees import names_in

_NEAR, _FAR = 80, 320
# Over that stretch the gap must at least halve, as 1/√t does. One that barely shrinks is no limit.
_CLOSING, _STAYING = 0.55, 0.85
_FEWEST_AGREEMENTS = 6


def sample_limit(
    comparisons: Sequence[Comparison],
    variable: str,
    domains: Mapping[str, Domain],
    calculator: Calculator,
) -> Finding:
    agreements, doubts = 0, 0
    for point in friendly_points(domains):
        near, far = (point | {variable: Fraction(value)} for value in (_NEAR, _FAR))
        with suppress(ArithmeticError):
            for each in comparisons:
                before = abs(calculator.compare(each.left, each.right, near)[2])
                left, right, gap = calculator.compare(each.left, each.right, far)
                if gap and abs(gap) >= _STAYING * before:
                    at = describe_point(far, names_in(*sides_of([each])), calculator)
                    shown = calculator.contrast(left, right) or ("", "")
                    return Finding(
                        counterexample=f"{at}{each.names[0]} is {shown[0]}, not {shown[1]}"
                    )
                doubts += 1 if abs(gap) > _CLOSING * before else 0
            agreements += 1
    return Finding(confirmed=agreements >= _FEWEST_AGREEMENTS and not doubts)
