"""The points at which a line is sampled."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random

from quizzer.derivations.notation.domains import Domain, Point

_FRIENDLY_POINTS = 12
_SCATTERED_POINTS = 36
_MODERATE_POINTS = 6
_SMALL = tuple(map(Fraction, (1, 2, 3, -1, -2)))


def friendly_points(domains: Mapping[str, Domain]) -> Iterator[Point]:
    for turn in range(_FRIENDLY_POINTS):
        point: Point = {}
        for place, (name, domain) in enumerate(domains.items()):
            values = domain.friendly(point)
            point[name] = values[(place + turn * (place + 1)) % len(values)]
        yield point


def scattered_points(
    domains: Mapping[str, Domain], rng: Random, count: int = _SCATTERED_POINTS
) -> Iterator[Point]:
    for turn in range(count):
        point: Point = {}
        for name, domain in domains.items():
            point[name] = domain.scattered(point, rng, decades=(1, 1, 2, 4)[turn % 4])
        yield point


def points_near(
    landmarks: Sequence[Fraction], domains: Mapping[str, Domain], rng: Random
) -> Iterator[Point]:
    """Puts each symbol at and around the numbers in a line, since its kinks are likely there."""
    for landmark in landmarks:
        near = [landmark * scale for scale in (1, 2, Fraction(1, 2))]
        for value in (*near, *(-each for each in near), 1 - landmark / 2, (1 + landmark) / 2):
            for moved in domains:
                point: Point = {}
                for name, domain in domains.items():
                    fits = name == moved and domain.contains(value, point)
                    point[name] = value if fits else domain.scattered(point, rng, decades=1)
                if point[moved] == value:
                    yield point


def moderate_points(domains: Mapping[str, Domain]) -> Iterator[tuple[Point, bool]]:
    """Yields points for arrays, whose sums would overflow on the scales that suit one number.

    Each comes with whether it is generic. The first two are round, so that they are easy to read.
    """
    rng = Random(0)
    for turn in range(_MODERATE_POINTS):
        point: Point = {}
        for place, (name, domain) in enumerate(domains.items()):
            if turn >= 2:
                point[name] = domain.scattered(point, rng, decades=0.4)
            elif domain.members:  # in turn, so that labels are not all of one class
                point[name] = domain.members[(place + turn) % len(domain.members)]
            else:
                small = [value for value in _SMALL if domain.contains(value, point)]
                point[name] = rng.choice(small if small[2:] else domain.friendly(point))
        yield point, turn >= 2
