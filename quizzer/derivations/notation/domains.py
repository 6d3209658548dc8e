"""The values that a symbol may take."""

import re
from dataclasses import dataclass
from fractions import Fraction
from random import Random

Point = dict[str, Fraction]
Bound = Fraction | str | None  # a number, an earlier symbol, or unbounded

_INTERVAL = re.compile(r"([(\[])(\S+), (\S+)([)\]])")
_SHARES = tuple(Fraction(tenths, 10) for tenths in (3, 8, 6, 1, 4, 9, 7, 2, 5))
_SIZES = tuple(map(Fraction, ("2", "3", "1", "5", "4", "0.5", "7", "1.5", "6", "10", "0.2")))


@dataclass(frozen=True)
class Domain:
    low: Bound = None
    high: Bound = None
    has_low: bool = False
    has_high: bool = False
    whole: bool = False
    members: tuple[Fraction, ...] = ()

    def ends(self, point: Point) -> tuple[Fraction | None, Fraction | None]:
        low, high = (point[end] if isinstance(end, str) else end for end in (self.low, self.high))
        return low, high

    def contains(self, value: Fraction, point: Point) -> bool:
        if self.members:
            return value in self.members
        low, high = self.ends(point)
        above = low is None or value > low or (self.has_low and value == low)
        below = high is None or value < high or (self.has_high and value == high)
        return above and below and (not self.whole or value.denominator == 1)

    def friendly(self, point: Point) -> list[Fraction]:
        """Returns values that are easy to check by hand, with the simplest first."""
        low, high = self.ends(point)
        if low is not None and high is not None:
            inside = [low + (high - low) * share for share in _SHARES]
            values = [inside[0], high, low, *inside[1:]]
        elif low is not None:
            values = [*(low + size for size in _SIZES), low]
        elif high is not None:
            values = [*(high - size for size in _SIZES), high]
        else:
            values = [*_SIZES[:5], *(-size for size in _SIZES[:4]), Fraction(0), _SIZES[5]]
        return list(self.members) or [value for value in values if self.contains(value, point)]

    def scattered(self, point: Point, rng: Random, decades: float) -> Fraction:
        """Draws an interior value, on a scale within `decades` powers of ten of 1."""
        if self.members:
            return rng.choice(self.members)
        size = Fraction(f"{10 ** rng.uniform(-decades, decades):.5g}")
        low, high = self.ends(point)
        if low is not None and high is not None:
            return low + (high - low) * Fraction(f"{float(size / (1 + size)):.7f}")
        if low is not None:
            return low + (round(size) if self.whole else size)
        return size * rng.choice((-1, 1)) if high is None else high - size


def read_domain(text: str) -> Domain:
    """Reads `real`, `positive`, `count`, a set like `{-1, 1}` or an interval like `[0, y1)`."""
    if text == "count":
        return Domain(Fraction(1), has_low=True, whole=True)
    if text.startswith("{"):
        return Domain(members=tuple(map(Fraction, text.strip("{}").split(","))))
    interval = {"real": "(-inf, inf)", "positive": "(0, inf)"}.get(text, text)
    if not (match := _INTERVAL.fullmatch(interval)):
        raise ValueError(f"{text!r} is not a domain")
    return Domain(_bound(match[2]), _bound(match[3]), match[1] == "[", match[4] == "]")


def _bound(text: str) -> Bound:
    if text.endswith("inf"):
        return None
    return text if text[0].isalpha() else Fraction(text)
