"""Expectations, as weighted sums over a few outcomes whose values and chances are themselves free.

The joint outcomes of many variables are too many to list. So an expression is first multiplied out,
and then each term is split into factors that are independent of one another.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from quizzer.answers.tree import Binary, Node, Number, Unary
from quizzer.derivations.expansion.scalars import Scalars
from quizzer.derivations.notation.trees import children

_HIGHEST_POWER = 8

# Each term's random factors, by their ids in order, with its coefficient.
_Polynomial = dict[tuple[int, ...], Node]


@dataclass(frozen=True, eq=False)
class Source:
    """One draw. It is independent of every other, and fixes the values of one or more variables."""

    chances: Sequence[Node]
    values: dict[int, Sequence[Node]]  # by the variable's id, for each outcome


class Expectations:
    def __init__(self, scalars: Scalars) -> None:
        self._scalars = scalars
        self._sources: dict[int, frozenset[Source]] = {}
        self._factors: dict[int, Node] = {}
        self._moments: dict[tuple[int, ...], Node] = {}

    def add(self, source: Source) -> None:
        self._sources.update(dict.fromkeys(source.values, frozenset([source])))

    def is_random(self, node: Node) -> bool:
        return bool(self._sources_of(node))

    def of(self, node: Node) -> Node:
        scalars, terms = self._scalars, []
        for factors, coefficient in self._multiply_out(node).items():
            moments = [self._moment(group) for group in self._independent_groups(factors)]
            terms.append(scalars.times(coefficient, scalars.combine("*", moments)))
        return scalars.total(terms)

    def _sources_of(self, node: Node) -> frozenset[Source]:
        if id(node) not in self._sources:
            self._sources[id(node)] = frozenset().union(*map(self._sources_of, children(node)))
        return self._sources[id(node)]

    def _multiply_out(self, node: Node) -> _Polynomial:
        scalars = self._scalars
        scalars.work.spend()
        if not self.is_random(node):
            return {(): node}
        match node:
            case Unary("-", operand):
                return {
                    key: scalars.negative(it) for key, it in self._multiply_out(operand).items()
                }
            case Binary("+" | "-" as sign, left, right):
                total = self._multiply_out(left)
                other = self._multiply_out(right if sign == "+" else scalars.negative(right))
                return total | {
                    key: scalars.plus(total.get(key, scalars.zero), it) for key, it in other.items()
                }
            case Binary("*", left, right):
                return self._product(self._multiply_out(left), self._multiply_out(right))
            case Binary("/", left, right) if not self.is_random(right):
                return {
                    k: scalars.binary("/", it, right) for k, it in self._multiply_out(left).items()
                }
            case Binary("^", base, Number(power)) if (
                power.isdigit() and int(power) <= _HIGHEST_POWER
            ):
                result: _Polynomial = {(): scalars.one}
                factor = self._multiply_out(base)
                for _ in range(int(power)):
                    result = self._product(result, factor)
                return result
        self._factors[id(node)] = node
        return {(id(node),): scalars.one}

    def _product(self, left: _Polynomial, right: _Polynomial) -> _Polynomial:
        scalars, result = self._scalars, _Polynomial()
        scalars.work.spend(len(left) * len(right))
        for (first, a), (second, b) in product(left.items(), right.items()):
            key = tuple(sorted(first + second))
            result[key] = scalars.plus(result.get(key, scalars.zero), scalars.times(a, b))
        return result

    def _independent_groups(self, factors: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        groups: list[tuple[frozenset[Source], tuple[int, ...]]] = []
        for factor in factors:
            sources = self._sources[factor]
            members: tuple[int, ...] = (factor,)
            for group in [each for each in groups if each[0] & sources]:
                groups.remove(group)
                sources, members = sources | group[0], group[1] + members
            groups.append((sources, members))
        return (tuple(sorted(members)) for _, members in groups)

    def _moment(self, factors: tuple[int, ...]) -> Node:
        if factors not in self._moments:
            scalars, terms = self._scalars, []
            whole = scalars.combine("*", [self._factors[factor] for factor in factors])
            sources = list(self._sources_of(whole))
            for outcomes in product(*(range(len(source.chances)) for source in sources)):
                drawn = list(zip(sources, outcomes, strict=True))
                values = {it: each[n] for source, n in drawn for it, each in source.values.items()}
                chance = scalars.combine("*", [source.chances[n] for source, n in drawn])
                terms.append(scalars.binary("*", chance, scalars.replacer(values)(whole)))
            self._moments[factors] = scalars.total(terms)
        return self._moments[factors]
