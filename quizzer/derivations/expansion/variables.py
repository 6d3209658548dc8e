"""Builds each variable from free numbers, in such a way that whatever is stated of it holds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from quizzer.answers.tree import Node
from quizzer.derivations.expansion.arrays import UNIT, Algebra, Array
from quizzer.derivations.expansion.expectations import Expectations, Source
from quizzer.derivations.notation.domains import Domain
from quizzer.derivations.notation.scope import Law, Scope, Variable

_OUTCOMES = 3  # enough to leave the third and fourth moments free
_POSITIVE = Domain(Fraction(0))


class Variables:
    def __init__(self, scope: Scope, algebra: Algebra, number: Callable[[Node], Node]) -> None:
        """`number` expands a stated mean, variance or chance."""
        self._scope, self._algebra, self._scalars = scope, algebra, algebra.scalars
        self._number = number
        self.expectations = Expectations(algebra.scalars)
        self.arrays: dict[str, Array] = {}  # of the variables met so far
        self.distributions: dict[str, tuple[Array, Array]] = {}  # each one's values and chances
        # Every plain number comes first and in order, since one's bound may be another.
        self.domains = {name: it.domain for name, it in scope.variables.items() if not it.shape}

    def get(self, name: str) -> Array:
        if name not in self.arrays:
            variable = self._scope.variables[name]
            places = product(*(range(self._algebra.size(size)) for size in variable.shape))
            entries = [
                self._free(f"{name}{list(at)}" if at else name, variable.domain) for at in places
            ]
            self.arrays[name] = self._structured(Array(variable.shape, entries), variable)
            if variable.law:
                self._draw(name, variable.law)
        return self.arrays[name]

    def _free(self, name: str, domain: Domain) -> Node:
        self.domains[name] = domain
        return self._scalars.name(name)

    def _structured(self, array: Array, variable: Variable) -> Array:
        algebra, scalars = self._algebra, self._scalars
        match variable.structure:
            case "balancing":  # each weight is scaled by the other class's total
                signs = self.get(variable.partner)
                lean = algebra.entrywise("*", signs, algebra.dot(signs, array))
                opposite = algebra.entrywise("-", Array.of(scalars.total(array.entries)), lean)
                return algebra.entrywise("*", array, opposite)
            case "aligned":
                centred = self._structured(array, replace(variable, structure="centred"))
                return self._aligned(centred, self.get(variable.partner))
            case "simplex":
                return Array(array.shape, self._shares(array.entries))
            case "unit":
                length = scalars.call("sqrt", scalars.total([*map(scalars.square, array.entries)]))
                return algebra.entrywise("/", array, Array.of(length))
            case "symmetric":
                return algebra.entrywise("+", array, algebra.transpose(array))
            case "centred":
                columns = zip(*algebra.rows(array), strict=True)
                means = [scalars.mean(column) for column in columns] * len(algebra.rows(array))
                return algebra.entrywise("-", array, Array(array.shape, means))
            case "row":
                return Array((UNIT, *array.shape), array.entries)
        return array

    def _aligned(self, matrix: Array, unit: Array) -> Array:
        """Adjusts X so that the unit vector u is an eigenvector of XᵀX, leaving Xu as it is."""
        algebra = self._algebra
        scores = algebra.multiply(matrix, unit)
        leaning = algebra.multiply(algebra.transpose(matrix), scores)
        gap = algebra.entrywise(
            "-", unit, algebra.entrywise("/", leaning, algebra.dot(scores, scores))
        )
        return algebra.entrywise("+", matrix, algebra.multiply(scores, algebra.transpose(gap)))

    def _shares(self, weights: Sequence[Node]) -> list[Node]:
        return [self._scalars.binary("/", it, self._scalars.total(weights)) for it in weights]

    def _draw(self, name: str, law: Law) -> None:
        """A vector's entries are independent, and share one distribution."""
        scalars = self._scalars
        partners = [
            it
            for it, other in self._scope.variables.items()
            if other.law and other.law.partner == name
        ]
        if law.partner:
            self.get(law.partner)  # which draws this one too
            return
        if law.chance:
            chance = self._number(law.chance)
            chances = [chance, scalars.binary("-", scalars.one, chance)]
        else:
            count = 2 if law.is_symmetric else _OUTCOMES + len(partners)
            weights = [self._free(f"{name} weight {n}", _POSITIVE) for n in range(count)]
            chances = self._shares(weights * 2 if law.is_symmetric else weights)
        values = {each: self._values(each, chances) for each in (name, *partners)}
        for place in range(len(self.arrays[name].entries)):
            drawn = {id(self.get(each).entries[place]): values[each] for each in values}
            self.expectations.add(Source(chances, drawn))

    def _values(self, name: str, chances: Sequence[Node]) -> Sequence[Node]:
        scalars, variable = self._scalars, self._scope.variables[name]
        law, count = variable.law, len(chances)
        assert law is not None
        if law.chance:
            return [scalars.one, scalars.zero]
        values = [self._free(f"{name} value {n}", variable.domain) for n in range(count)]
        if law.is_symmetric:
            values[count // 2 :] = map(scalars.negative, values[: count // 2])

        def average(nodes: Sequence[Node]) -> Node:
            return scalars.total(
                [scalars.times(*pair) for pair in zip(chances, nodes, strict=True)]
            )

        if law.mean or law.variance:
            centre = average(values)
            gaps = [scalars.binary("-", value, centre) for value in values]
            if law.variance:
                ratio = scalars.binary(
                    "/", self._number(law.variance), average([*map(scalars.square, gaps)])
                )
                gaps = [scalars.times(scalars.call("sqrt", ratio), gap) for gap in gaps]
            centre = self._number(law.mean) if law.mean else centre
            values = [scalars.plus(centre, gap) for gap in gaps]
        self.distributions[name] = Array((str(count),), values), Array((str(count),), chances)
        return values
