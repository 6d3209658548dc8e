"""Proofs by SymPy, built from trees and never from text. Any of this may run for ever."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import sympy

from quizzer.answers.tree import Binary, Call, Name, Node, Number, Unary
from quizzer.derivations.checker.claims import Always, Claim, Comparison, SameSolutions
from quizzer.derivations.notation.domains import Domain

Expr = Any
Domains = Mapping[str, Domain]

_CONSTANTS = {"e": sympy.E, "pi": sympy.pi}
_SCALES = {"-": -1, "%": sympy.Rational(1, 100), "°": sympy.pi / 180}
_OPERATORS: dict[str, Callable[[Expr, Expr], Expr]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}
# The calculator's other functions have the same name in SymPy.
_FUNCTIONS: dict[str, Callable[..., Expr]] = {
    "abs": sympy.Abs,
    "max": sympy.Max,
    "min": sympy.Min,
    "ceil": sympy.ceiling,
    "cbrt": lambda x: sympy.real_root(x, 3),
    "log2": lambda x: sympy.log(x, 2),
    "log10": lambda x: sympy.log(x, 10),
    "sigmoid": lambda x: 1 / (1 + sympy.exp(-x)),
}


def prove(claim: Claim) -> bool:
    """False means only that no proof was found."""
    if isinstance(claim, Always):
        return all(_always_holds(each, claim.domains) for each in claim.comparisons)
    return _same_root(claim) if claim.solved[0].relation == "=" else _same_range(claim)


def symbol(name: str, domains: Domains) -> Expr:
    domain = domains[name]
    facts = {"integer" if domain.whole else "real": True}
    if isinstance(domain.low, Fraction) and domain.low >= 0:
        facts["nonnegative" if domain.has_low and not domain.low else "positive"] = True
    return sympy.Symbol(name, **facts)


def to_sympy(node: Node, domains: Domains) -> Expr:
    match node:
        case Number(digits):
            return sympy.Rational(*Fraction(digits).as_integer_ratio())
        case Name(name):
            return symbol(name, domains) if name in domains else _CONSTANTS[name]
        case Call(function, arguments):
            apply = _FUNCTIONS.get(function) or getattr(sympy, function)
            return apply(*(to_sympy(each, domains) for each in arguments))
        case Unary(sign, operand):
            return _SCALES[sign] * to_sympy(operand, domains)
        case Binary(sign, left, right):
            return _OPERATORS[sign](to_sympy(left, domains), to_sympy(right, domains))


def is_zero(expression: Expr, domains: Domains) -> bool:
    if expression == 0 or sympy.cancel(expression) == 0:
        return True
    return all(_vanishes(case) for case in _cases(expression, domains))


def _vanishes(expression: Expr) -> bool:
    if expression.is_rational_function():
        return bool(sympy.cancel(expression) == 0)
    # Factoring what is inside a log, root or |…| lets SymPy see each factor's sign.
    factored = expression.replace(
        lambda part: isinstance(part, sympy.log | sympy.Abs | sympy.Pow),
        lambda part: part.func(sympy.factor(part.args[0]), *part.args[1:]),
    )
    expanded = sympy.expand(factored)
    return bool(sympy.cancel(expanded) == 0 or sympy.simplify(expanded) == 0)


def _cases(expression: Expr, domains: Domains) -> Iterator[Expr]:
    """Yields the expression on the interior of the domains, in real or positive symbols.

    SymPy cannot assume 0 < p < 1, but it can tell the sign of 1 − p once p is u/(1 + u).
    """
    listed = {name: domain.members for name, domain in domains.items() if domain.members}
    for members in product(*listed.values()):
        values = dict(zip(listed, map(sympy.Rational, members), strict=True))
        for name, domain in domains.items():
            if name not in values:
                values[name] = _interior(name, domains, *domain.ends(values))
        yield expression.xreplace({symbol(name, domains): it for name, it in values.items()})


def _interior(name: str, domains: Domains, low: Expr, high: Expr) -> Expr:
    if domains[name].whole or (low is None and high is None):
        return symbol(name, domains)
    free = sympy.Symbol(f"{name}'", positive=True)
    if low is not None and high is not None:
        return (low + high * free) / (1 + free)
    return high - free if low is None else low + free


def _residual(comparison: Comparison, domains: Domains) -> Expr:
    return to_sympy(comparison.right, domains) - to_sympy(comparison.left, domains)


def _always_holds(comparison: Comparison, domains: Domains) -> bool:
    gap = _residual(comparison, domains)
    return is_zero(gap, domains) if comparison.relation == "=" else _is_positive(gap, domains)


def _same_root(claim: SameSolutions) -> bool:
    domains, unknown = claim.domains, symbol(claim.unknown, claim.domains)
    if any(each.relation != "=" for each in claim.line):
        return False
    solved = _residual(claim.solved[0], domains)
    root = sympy.expand(unknown - solved / solved.diff(unknown))
    residuals = [_residual(each, domains) for each in claim.line]
    if not all(is_zero(each.subs(unknown, root), domains) for each in residuals):
        return False
    return any(_has_one_root(each, unknown, domains) for each in residuals)


def _has_one_root(residual: Expr, unknown: Expr, domains: Domains) -> bool:
    """Says whether a known root is unique: the numerator is linear, or the slope has one sign."""
    numerator = sympy.numer(sympy.cancel(residual))
    if numerator.is_polynomial(unknown) and sympy.degree(numerator, unknown) == 1:
        return True
    slope = residual.diff(unknown)
    return _is_positive(slope, domains) or _is_positive(-slope, domains)


def _is_positive(expression: Expr, domains: Domains) -> bool:
    return all(sympy.factor(case).is_positive for case in _cases(expression, domains))


def _same_range(claim: SameSolutions) -> bool:
    """Says whether each bound in either line is a positive multiple of a bound in the other."""
    if any(each.relation == "=" for each in claim.line):
        return False
    line, solved = _bounds(claim.line, claim.domains), _bounds(claim.solved, claim.domains)
    return all(
        any(sign == other and _is_positive(gap / to, claim.domains) for to, other in theirs)
        for ours, theirs in ((line, solved), (solved, line))
        for gap, sign in ours
    )


def _bounds(comparisons: Sequence[Comparison], domains: Domains) -> list[tuple[Expr, str]]:
    """Lists what must be positive, unless the domains make it so. max and |…| each give two."""
    found = []
    for each in comparisons:
        left, right = to_sympy(each.left, domains), to_sympy(each.right, domains)
        lefts = left.args if isinstance(left, sympy.Max) else (left,)
        if isinstance(left, sympy.Abs):
            lefts = (left.args[0], -left.args[0])
        found += [(right - it, each.relation) for it in lefts]
    return [(gap, sign) for gap, sign in found if not _is_positive(gap, domains)]
