"""Works out the shape and the entries of an expression."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product

from quizzer.answers.evaluation import evaluate
from quizzer.answers.tree import Binary, Call, Name, Node, Number, Unary, UnreadableError
from quizzer.derivations.expansion import functions
from quizzer.derivations.expansion.arrays import IDENTITY, UNIT, Algebra, Array, MismatchError
from quizzer.derivations.expansion.scalars import Scalars
from quizzer.derivations.expansion.variables import Variables
from quizzer.derivations.limits import Work
from quizzer.derivations.notation.display import Display, show_symbol
from quizzer.derivations.notation.readings import Reading
from quizzer.derivations.notation.scope import Scope
from quizzer.derivations.notation.trees import (
    ADJACENT,
    ONE,
    PRODUCTS,
    TWO,
    Index,
    call,
    free_indices,
    names_in,
)

_LONGEST_QUOTE = 30
_MOST_TERMS = 50
_ONES_AS_ROW = (call("transpose", ONE), call("prime", ONE))


class ShapeError(Exception):
    """The line is false, because its shapes do not fit. The message says how."""


@dataclass
class _Counter:
    """An index's present position. The first array that it indexes tells it how far to run."""

    position: int = 0
    size: str | None = None
    has_limits: bool = False
    twin: "_Counter | None" = None  # the other index of a δ


class Expander:
    def __init__(
        self,
        scope: Scope,
        sizes: Mapping[str, int],
        reading: Reading,
        work: Work,
        *,
        opaque: bool = False,
    ) -> None:
        """If `opaque`, a defined symbol stays a symbol instead of becoming its formula."""
        self._scope, self.sizes, self._reading, self._opaque = scope, sizes, reading, opaque
        self.scalars = Scalars(work)
        self.algebra = Algebra(self.scalars, sizes)
        self.variables = Variables(scope, self.algebra, self.number)
        self._counters: dict[str, _Counter] = {}
        # By id. Each keeps its node alive, and has the node's value if no index is free in it.
        self._known: dict[int, tuple[Node, bool, Array | None]] = {}

    def value(self, node: Node) -> Array:
        _, is_fixed, array = self._known.get(id(node)) or (node, not free_indices(node), None)
        if array is None:
            self.scalars.work.spend()
            array = self._work_out(node)
            self._known[id(node)] = node, is_fixed, array if is_fixed else None
        return array

    def number(self, node: Node) -> Node:
        if (array := self.value(node)).shape:
            raise ShapeError(f"{self.describe(node, array)}, but a number is needed")
        return array.entries[0]

    def each(self, ranges: Sequence[Node], visit: Callable[[], None]) -> list[str]:
        """Visits every combination of the indices, and returns the size that each ran over."""
        if not ranges:
            visit()
            return []
        first, *others = ranges
        index, *limits = first.arguments if isinstance(first, Call) else (first,)
        assert isinstance(index, Index)
        shadowed, counter = self._counters.get(index.name), _Counter()
        self._counters[index.name] = counter
        inner: list[str] = []
        try:
            for position in self._positions(counter, limits):
                counter.position = position
                inner = self.each(others, visit)
        finally:
            self._counters.pop(index.name)
            if shadowed:
                self._counters[index.name] = shadowed
        return [counter.size or "0", *inner]

    def position(self, letter: str) -> int:
        return self._counters[letter].position

    def describe(self, node: Node, array: Array, otherwise: str = "one part") -> str:
        shown = Display(has_matrices=True).expression(node)
        return f"{shown if len(shown) <= _LONGEST_QUOTE else otherwise} {array.description}"

    def _positions(self, counter: _Counter, limits: Sequence[Node]) -> Iterator[int]:
        match limits:
            case [Number("1"), Name(size)] if size in self._scope.sizes:
                counter.size = size
            case [low, high]:
                counter.has_limits = True
                yield from range(self._whole(low) - 1, self._whole(high))
                return
        first = max(0, self._whole(limits[0]) - 1) if limits else 0
        yield first
        counter.size = counter.size or (counter.twin and counter.twin.size) or self._usual_size()
        yield from range(first + 1, self.algebra.size(counter.size))

    def _usual_size(self) -> str:
        if self._scope.sizes:
            return self._scope.sizes[-1]
        if not self._scope.families:
            raise UnreadableError("It is not clear how far the sum runs. Give its limits.")
        return str(max(map(len, self._scope.families.values())))

    def _whole(self, node: Node) -> int:
        number = self.number(node)
        value = -1.5 if names_in(number) else evaluate(number, {})
        if not (float(value).is_integer() and abs(value) <= _MOST_TERMS):
            raise UnreadableError(f"A sum's limits must be whole numbers up to {_MOST_TERMS}.")
        return int(value)

    def _work_out(self, node: Node) -> Array:
        match node:
            case Number(digits):
                return Array.of(self.scalars.number(digits))
            case Index(letter) | Name(letter) if letter in self._counters and type(node) is Index:
                return Array.of(self.scalars.number(self.position(letter) + 1))
            case Name(name):
                return self._symbol(name)
            case Unary(sign, operand):
                return self.value(operand).map(lambda entry: self.scalars.unary(sign, entry))
            case Binary(_, left, right):
                return self._with_shapes(self._binary, node, left, right)
            case Call("sum" | "product" | "array" | "entry" | "delta" | "derivative" | "slope"):
                return self._indexed_or_derived(node)
            case Call(_, arguments):
                return self._with_shapes(self._call, node, *arguments)

    def _symbol(self, name: str) -> Array:
        scope, scalars = self._scope, self.scalars
        if name in self.sizes:
            return Array.of(scalars.number(self.sizes[name]))
        if name in scope.variables:
            return self.variables.get(name)
        if name in scope.defined:
            return Array.of(scalars.name(name)) if self._opaque else self.value(scope.defined[name])
        if members := scope.families.get(name):
            return Array((str(len(members)),), [self._symbol(it).entries[0] for it in members])
        if name in ("e", "pi"):
            return Array.of(scalars.name(name))
        if name == "I":
            return Array(IDENTITY, [scalars.one])
        raise UnreadableError(f"{show_symbol(name)} has no meaning in this stage.")

    def _with_shapes(self, work_out: Callable[..., Array], node: Node, *operands: Node) -> Array:
        try:
            return work_out(node)
        except MismatchError:
            parts = ("the first part", "the second")
            said = [
                self.describe(it, self.value(it), name)
                for it, name in zip(operands, parts, strict=False)
            ]
            if len(said) == 1:
                said.append(
                    f"{node.function if isinstance(node, Call) else 'this'} needs another shape"
                )
            raise ShapeError(", but ".join(said)) from None

    def _binary(self, node: Binary) -> Array:
        algebra, sign = self.algebra, node.operator
        if sign == "^":
            return self._power(node)
        left, right = self.value(node.left), self.value(node.right)
        if sign in PRODUCTS:
            return self._product(node, left, right)
        if sign not in "+-/":
            return self._compare(sign, left, right)
        if sign in "+-" and UNIT in right.shape and not left.is_vector and len(left.shape) == 2:
            right = algebra.repeated_as_rows(right, left)  # a bias, added to each example
        return algebra.entrywise(sign, left, right)

    def _product(self, node: Binary, left: Array, right: Array) -> Array:
        """Lists what the sign can mean between these shapes, and lets the reading choose."""
        algebra, sign = self.algebra, node.operator
        if node.left in _ONES_AS_ROW and right.shape and right.shape != IDENTITY:
            left = Array((UNIT, right.shape[0]), [self.scalars.one] * algebra.size(right.shape[0]))
        elif node.right == ONE and len(left.shape) == 2 and sign in (ADJACENT, "@"):
            right = Array(left.shape[1:], [self.scalars.one] * algebra.size(left.shape[1]))
        if () in (left.shape, right.shape) or IDENTITY in (left.shape, right.shape):
            return (
                algebra.entrywise("*", left, right)
                if sign == "⊙"
                else algebra.multiply(left, right)
            )

        def entrywise(left: Array, right: Array) -> Array:
            if right.is_column and len(left.shape) == 2:
                right = algebra.repeated_as_rows(right, left)
            return algebra.entrywise("*", left, right)

        are_columns = left.is_column and right.is_column
        fits_entrywise = left.shape == right.shape or (
            right.is_column and left.shape[1:] == right.shape
        )
        meanings = {
            ADJACENT: [entrywise if are_columns else algebra.multiply],
            "*": [entrywise, algebra.dot] if are_columns else [algebra.multiply],
            "·": [algebra.dot, entrywise] if are_columns else [algebra.multiply],
            "@": [algebra.dot],
            "⊙": [entrywise],
        }[sign]
        if sign == "*" and fits_entrywise and not are_columns:
            meanings.append(entrywise)
        return self._reading.pick(node, meanings)(left, right)

    def _power(self, node: Binary) -> Array:
        algebra = self.algebra
        match node.left:
            case Call("norm", (inside,)) if node.right == TWO:
                # With no root, it can be differentiated at zero.
                return functions.squared_norm(algebra, self.value(inside))
        base = self.value(node.left)
        if node.right == Unary("-", ONE) and base.shape and not base.is_column:
            return algebra.inverse(base)
        if base.is_square and not (exponent := self.value(node.right)).shape:
            [power] = exponent.entries
            times = int(power.digits) if isinstance(power, Number) and power.digits.isdigit() else 0
            if times in range(2, _MOST_TERMS) and self._reading.pick(node, [True, False]):
                return reduce(algebra.multiply, [base] * times)
        return algebra.entrywise("^", base, self.value(node.right))

    def _compare(self, relation: str, left: Array, right: Array) -> Array:
        scalars, gap = self.scalars, self.algebra.entrywise("-", left, right)
        above = gap.map(scalars.is_positive)
        below = gap.map(lambda entry: scalars.is_positive(scalars.negative(entry)))
        differs = self.algebra.entrywise("+", above, below)
        if relation in "><≠":
            return {">": above, "<": below, "≠": differs}[relation]
        opposite = {"≤": above, "≥": below, "=": differs}[relation]
        return opposite.map(lambda entry: scalars.binary("-", scalars.one, entry))

    def _call(self, node: Call) -> Array:
        name, arguments = node.function, [self.value(each) for each in node.arguments]
        first = arguments[0]
        match name:
            case "indicator":
                return first
            case "prime" if not first.shape and self._scope.variable:
                return self._derivative(
                    call("derivative", *node.arguments, Name(self._scope.variable))
                )
            case "prime":
                name = "transpose"
            case "abs" if first.shape:
                name = self._reading.pick(node, ["abs", "det" if first.is_square else "norm"])
            case "E":
                return self._expectation(first)
            case "Var" | "Cov":
                return self._covariance(first, arguments[-1])
            case "std":
                name, arguments = "sqrt", [self._covariance(first, first)]
            case "limit":
                raise UnreadableError("A limit must be a whole side of the line.")
        return functions.apply(self.algebra, name, arguments)

    def _expectation(self, array: Array) -> Array:
        """Where nothing is random, it is the mean over the data."""
        if self._scope.is_random:
            return array.map(self.variables.expectations.of)
        return functions.apply(self.algebra, "mean", [array])

    def _covariance(self, left: Array, right: Array) -> Array:
        algebra = self.algebra
        left, right = (algebra.entrywise("-", it, self._expectation(it)) for it in (left, right))
        if self._scope.is_random:
            return self._expectation(algebra.multiply(left, algebra.transpose(right)))
        return self._expectation(algebra.entrywise("*", left, right))

    def _indexed_or_derived(self, node: Call) -> Array:
        match node:
            case Call("entry", (base, *indices)):
                return self._entry(base, indices)
            case Call("delta", indices):
                return self._entry(Name("I"), indices)
            case Call("derivative"):
                return self._derivative(node)
            case Call("slope", (Call(name, (argument,)),)):
                dummy = Array.of(self.scalars.name("·"))
                [value] = functions.apply(self.algebra, name, [dummy]).entries
                slope = self.scalars.derivative(value, dummy.entries[0])
                return self.value(argument).map(
                    lambda entry: self.scalars.replacer({id(dummy.entries[0]): entry})(slope)
                )
            case Call("sum" | "product" | "array" as name, (body, *ranges)):
                return self._gather(name, body, ranges)
        raise UnreadableError("That derivative cannot be checked as it stands. Work it out.")

    def _gather(self, name: str, body: Node, ranges: Sequence[Node]) -> Array:
        sign, parts = "*" if name == "product" else "+", list[Array]()
        if not ranges and (whole := self.value(body)).shape:
            return Array.of(self.scalars.combine(sign, whole.entries))
        sizes = self.each(ranges or [Index("·")], lambda: parts.append(self.value(body)))
        if name == "array":
            inner = tuple(size for size in parts[0].shape if size != UNIT)
            return Array((*sizes, *inner), [entry for part in parts for entry in part.entries])
        if not parts:
            return Array.of(self.scalars.combine(sign, []))
        columns = zip(*(part.entries for part in parts), strict=True)
        return Array(parts[0].shape, [self.scalars.combine(sign, column) for column in columns])

    def _entry(self, base: Node, indices: Sequence[Node]) -> Array:
        array = self.value(base)
        if array.shape == IDENTITY:
            return self._kronecker(array, indices)
        shape = [size for size in array.shape if size != UNIT]
        if len(shape) == 2 and isinstance(indices[0], Number) and len(indices[0].digits) == 2:
            indices = [Number(digit) for digit in indices[0].digits]
        if len(indices) > len(shape):
            raise UnreadableError(
                f"{self.describe(base, array)}, so it cannot have that subscript."
            )
        indices = [*indices, *[Index(":")] * (len(shape) - len(indices))]
        offset_choices = [self._places(*pair, base) for pair in zip(indices, shape, strict=True)]
        entries = []
        for places in product(*offset_choices):
            offset = 0
            for place, size in zip(places, shape, strict=True):
                offset = offset * self.algebra.size(size) + place
            entries.append(array.entries[offset])
        kept = (size for index, size in zip(indices, shape, strict=True) if index == Index(":"))
        return Array(tuple(kept), entries)

    def _places(self, index: Node, size: str, base: Node) -> Sequence[int]:
        if index == Index(":"):
            return range(self.algebra.size(size))
        if isinstance(index, Index):
            counter = self._counters[index.name]
            counter.size = size if counter.has_limits else counter.size or size
            if counter.size != size:
                there = self.describe(base, self.value(base))
                raise ShapeError(f"{index.name} runs over {counter.size} entries, but {there}")
        if not 0 <= (place := self._whole(index) - 1) < self.algebra.size(size):
            raise UnreadableError(f"There is no entry {place + 1}. Entries run from 1 to {size}.")
        return [place]

    def _kronecker(self, identity: Array, indices: Sequence[Node]) -> Array:
        if len(indices) != 2 or Index(":") in indices:
            raise UnreadableError("An entry of I needs two indices, as in δ_ij.")
        counters = [self._counters[it.name] for it in indices if isinstance(it, Index)]
        for counter, twin in zip(counters, reversed(counters), strict=True):
            counter.twin = twin
        is_diagonal = self._whole(indices[0]) == self._whole(indices[1])
        return Array.of(identity.entries[0] if is_diagonal else self.scalars.zero)

    def _derivative(self, node: Call) -> Array:
        """A Jacobian has a row for each output, but some books turn it the other way."""
        operand, variable = map(self.value, node.arguments)
        entries = self.scalars.derivatives(operand.entries, variable.entries)
        if () in (operand.shape, variable.shape):
            return Array(operand.shape or variable.shape, entries)
        if not (operand.is_vector and variable.is_vector):
            raise UnreadableError("That derivative would have over two indices. Take one entry.")
        jacobian = Array((operand.shape[-1], variable.shape[-1]), entries)
        layouts = [lambda array: array, self.algebra.transpose]
        if jacobian.is_square:
            others = sum(entry is not self.scalars.zero for entry in entries) - len(operand.entries)
            layouts += [self.algebra.diagonal] if others <= 0 else []  # an entrywise function's
        return self._reading.pick(node, layouts)(jacobian)
