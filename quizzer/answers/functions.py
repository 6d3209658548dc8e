"""The calculator's functions and constants."""

import math
from collections.abc import Callable
from dataclasses import dataclass

_LARGEST_COUNT = 10_000  # keeps exact counting instant; 171! already overflows a float


@dataclass(frozen=True)
class Function:
    apply: Callable[..., float]
    aliases: tuple[str, ...] = ()
    fewest: int = 1
    most: int | None = 1


def _count(value: float) -> int:
    if abs(value - round(value)) > 1e-9:
        raise ValueError(value)
    if value > _LARGEST_COUNT:
        raise OverflowError(value)
    return round(value)


def _sigmoid(z: float) -> float:
    return math.exp(min(z, 0)) / (1 + math.exp(-abs(z)))


def _tan(angle: float) -> float:
    if abs(math.cos(angle)) < 1e-15:
        raise ValueError(angle)
    return math.tan(angle)


FUNCTIONS = {
    "sqrt": Function(math.sqrt, ("√",)),
    "cbrt": Function(math.cbrt, ("∛",)),
    "exp": Function(math.exp),
    "ln": Function(math.log),
    "log": Function(math.log, most=2),
    "log2": Function(math.log2),
    "log10": Function(math.log10),
    "abs": Function(abs),
    "max": Function(max, fewest=2, most=None),
    "min": Function(min, fewest=2, most=None),
    "sin": Function(math.sin),
    "cos": Function(math.cos),
    "tan": Function(_tan),
    "asin": Function(math.asin, ("arcsin",)),
    "acos": Function(math.acos, ("arccos",)),
    "atan": Function(math.atan, ("arctan",)),
    "tanh": Function(math.tanh),
    "sigmoid": Function(_sigmoid, ("σ", "expit")),
    "floor": Function(math.floor),
    "ceil": Function(math.ceil, ("ceiling",)),
    "factorial": Function(lambda n: math.factorial(_count(n))),
    "binomial": Function(
        lambda n, k: math.comb(_count(n), _count(k)), ("c", "binom", "comb", "choose", "ncr"), 2, 2
    ),
}
SPELLINGS = {
    spelling: name for name, function in FUNCTIONS.items() for spelling in (name, *function.aliases)
}
CONSTANTS = {"e": math.e, "pi": math.pi}
