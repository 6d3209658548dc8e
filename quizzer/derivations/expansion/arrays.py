"""Vectors and matrices of scalar trees. Sizes go by name, so an n×n matrix is never d×d."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from quizzer.answers.tree import Node
from quizzer.derivations.expansion.scalars import Scalars

UNIT = "1"  # the first size of a row vector
IDENTITY = ("I",)  # the shape of a multiple of I, whose size comes from what it meets


class MismatchError(Exception):
    """The operands' shapes do not fit the operation."""


@dataclass(frozen=True)
class Array:
    shape: tuple[str, ...]  # () for a number, and (n,) for a column
    entries: Sequence[Node]  # row by row

    @classmethod
    def of(cls, node: Node) -> "Array":
        return cls((), [node])

    @property
    def is_column(self) -> bool:
        return len(self.shape) == 1 and self.shape != IDENTITY

    @property
    def is_vector(self) -> bool:
        return self.is_column or UNIT in self.shape

    @property
    def is_square(self) -> bool:
        return len(self.shape) == 2 and self.shape[0] == self.shape[1]

    @property
    def description(self) -> str:
        match self.shape:
            case ():
                return "is a number"
            case ("I",):
                return "is a square matrix"
            case (size,):
                return f"has {size} entries"
            case ("1", size):
                return f"is a row of {size} entries"
        return f"is {'×'.join(self.shape)}"

    def map(self, change: Callable[[Node], Node]) -> "Array":
        return Array(self.shape, [change(entry) for entry in self.entries])


class Algebra:
    def __init__(self, scalars: Scalars, sizes: Mapping[str, int]) -> None:
        self.scalars, self._sizes = scalars, sizes

    def size(self, name: str) -> int:
        return int(name) if name.isdigit() else self._sizes[name]

    def rows(self, array: Array) -> list[Sequence[Node]]:
        width = self.size(array.shape[1]) if array.shape[1:] else 1
        return [array.entries[at : at + width] for at in range(0, len(array.entries), width)]

    def transpose(self, array: Array) -> Array:
        if array.shape in ((), IDENTITY):
            return array
        if len(array.shape) > 2:
            raise MismatchError
        entries = [entry for column in zip(*self.rows(array), strict=True) for entry in column]
        return _squeezed(_as_matrix(array)[::-1], entries)

    def diagonal_matrix(self, size: str, diagonal: Sequence[Node]) -> Array:
        places, zero = range(len(diagonal)), self.scalars.zero
        return Array(
            (size, size), [diagonal[i] if i == j else zero for i in places for j in places]
        )

    def diagonal(self, array: Array) -> Array:
        if not array.is_square:
            raise MismatchError
        return Array(array.shape[:1], [row[place] for place, row in enumerate(self.rows(array))])

    def aligned(
        self, left: Array, right: Array, *, spreads_numbers: bool = True
    ) -> tuple[Array, Array]:
        """Gives both one shape, by sizing I or by repeating a number or a row."""
        if left.shape == right.shape:
            return left, right
        for first, second, is_swapped in ((left, right, False), (right, left, True)):
            if first.shape == IDENTITY and second.is_square:
                size = second.shape[0]
                first = self.diagonal_matrix(size, [first.entries[0]] * self.size(size))
            elif not first.shape and spreads_numbers and second.shape != IDENTITY:
                first = Array(second.shape, [first.entries[0]] * len(second.entries))
            else:
                continue
            return (second, first) if is_swapped else (first, second)
        raise MismatchError

    def repeated_as_rows(self, vector: Array, matrix: Array) -> Array:
        if len(matrix.shape) != 2 or vector.shape[-1:] != matrix.shape[1:]:
            raise MismatchError
        return Array(matrix.shape, [*vector.entries] * self.size(matrix.shape[0]))

    def entrywise(self, sign: str, left: Array, right: Array) -> Array:
        is_scaling = sign == "*" or (sign == "/" and not right.shape)
        if is_scaling and IDENTITY in (left.shape, right.shape) and () in (left.shape, right.shape):
            return Array(IDENTITY, [self.scalars.binary(sign, left.entries[0], right.entries[0])])
        left, right = self.aligned(left, right)
        pairs = zip(left.entries, right.entries, strict=True)
        return Array(left.shape, [self.scalars.binary(sign, *pair) for pair in pairs])

    def multiply(self, left: Array, right: Array) -> Array:
        """Multiplies as matrices do."""
        if () in (left.shape, right.shape):
            return self.entrywise("*", left, right)
        for identity, other in ((left, right), (right, left)):
            if identity.shape == IDENTITY:
                return other.map(partial(self.scalars.times, identity.entries[0]))
        (height, inner), (other_inner, width) = _as_matrix(left), _as_matrix(right)
        if inner != other_inner:
            raise MismatchError
        columns = list(zip(*self.rows(right), strict=True))
        entries = [self._dot(row, column) for row in self.rows(left) for column in columns]
        return _squeezed((height, width), entries)

    def dot(self, left: Array, right: Array) -> Array:
        """Multiplies as NumPy's @ does, which turns a vector whichever way will fit."""
        if left.is_column and right.is_column:
            return self.multiply(self.transpose(left), right)
        if left.is_column and len(right.shape) == 2 and not right.is_vector:
            return self.multiply(self.transpose(right), left)
        return self.multiply(left, right)

    def determinant(self, array: Array) -> Node:
        places = tuple(range(len(self.rows(array)))) if array.is_square else ()
        return self._minors(array)(places, places)

    def inverse(self, array: Array) -> Array:
        scalars = self.scalars
        if array.shape in ((), IDENTITY):
            return array.map(lambda entry: scalars.binary("/", scalars.one, entry))
        minor, places = self._minors(array), tuple(range(len(self.rows(array))))
        whole = minor(places, places)

        def entry(row: int, column: int) -> Node:
            cofactor = minor(_without(places, column), _without(places, row))
            return scalars.binary(
                "/", scalars.negative(cofactor) if (row + column) % 2 else cofactor, whole
            )

        return Array(array.shape, [entry(row, column) for row in places for column in places])

    def _minors(self, array: Array) -> Callable[[tuple[int, ...], tuple[int, ...]], Node]:
        if not array.is_square:
            raise MismatchError
        scalars, table = self.scalars, self.rows(array)

        @cache
        def minor(rows: tuple[int, ...], columns: tuple[int, ...]) -> Node:
            terms = []
            for place, column in enumerate(columns):
                term = scalars.times(
                    table[rows[0]][column], minor(rows[1:], _without(columns, column))
                )
                terms.append(scalars.negative(term) if place % 2 else term)
            return scalars.total(terms) if rows else scalars.one

        return minor

    def _dot(self, left: Sequence[Node], right: Sequence[Node]) -> Node:
        products = (self.scalars.times(*pair) for pair in zip(left, right, strict=True))
        return self.scalars.total([each for each in products if each is not self.scalars.zero])


def _as_matrix(array: Array) -> tuple[str, ...]:
    if len(array.shape) > 2:
        raise MismatchError
    return array.shape if array.shape[1:] else (*array.shape, UNIT)


def _squeezed(shape: tuple[str, ...], entries: Sequence[Node]) -> Array:
    """An n×1 matrix is a column, and a 1×1 matrix is a number."""
    if shape[1] == UNIT:
        shape = () if shape[0] == UNIT else shape[:1]
    return Array(shape, entries)


def _without(places: tuple[int, ...], place: int) -> tuple[int, ...]:
    return tuple(each for each in places if each != place)
