"""What each named function does to arrays."""

from collections.abc import Callable
from functools import reduce

from quizzer.answers.tree import Node, UnreadableError
from quizzer.derivations.expansion.arrays import IDENTITY, Algebra, Array, MismatchError
from quizzer.derivations.expansion.scalars import Scalars

# The functions of one number that the calculator lacks.
_COMPOSED: dict[str, Callable[[Scalars, Node], Node]] = {
    "relu": lambda s, x: s.call("max", x, s.zero),
    "logit": lambda s, x: s.call("ln", s.binary("/", x, s.binary("-", s.one, x))),
    "softplus": lambda s, x: s.call("ln", s.binary("+", s.one, s.call("exp", x))),
}


def apply(algebra: Algebra, name: str, arguments: list[Array]) -> Array:
    first, scalars = arguments[0], algebra.scalars
    if name in _OF_ARRAYS:
        if first.shape == IDENTITY and name not in ("transpose", "inv", "dot"):
            raise UnreadableError("The size of I is not clear here. Write its entries another way.")
        return _OF_ARRAYS[name](algebra, *arguments)
    if name in _COMPOSED:
        return first.map(lambda entry: _COMPOSED[name](scalars, entry))
    if len(arguments) == 1:
        return first.map(lambda entry: scalars.call(name, entry))

    def pairwise(left: Array, right: Array) -> Array:
        left, right = algebra.aligned(left, right)
        pairs = zip(left.entries, right.entries, strict=True)
        return Array(left.shape, [scalars.call(name, *pair) for pair in pairs])

    return reduce(pairwise, arguments)


def squared_norm(algebra: Algebra, array: Array) -> Array:
    return Array.of(algebra.scalars.total([algebra.scalars.square(it) for it in array.entries]))


def _norm(algebra: Algebra, array: Array, order: Array | None = None) -> Array:
    scalars = algebra.scalars
    if not array.shape or (order and order.entries[0] is scalars.one):
        return Array.of(scalars.total([scalars.call("abs", entry) for entry in array.entries]))
    if order and order.entries[0] is not scalars.two:
        raise UnreadableError("Only the 1-norm and the 2-norm can be checked.")
    return squared_norm(algebra, array).map(lambda total: scalars.call("sqrt", total))


def _diag(algebra: Algebra, array: Array) -> Array:
    if array.is_vector:
        return algebra.diagonal_matrix(array.shape[-1], array.entries)
    return algebra.diagonal(array)


def _softmax(algebra: Algebra, array: Array) -> Array:
    if not array.is_vector:
        raise MismatchError
    powers = apply(algebra, "exp", [array])
    return algebra.entrywise("/", powers, Array.of(algebra.scalars.total(powers.entries)))


def _logsumexp(algebra: Algebra, array: Array) -> Array:
    powers = apply(algebra, "exp", [array]).entries
    return Array.of(algebra.scalars.call("ln", algebra.scalars.total(powers)))


def _along(combine: Callable[[Scalars, list[Node]], Node]) -> Callable[..., Array]:
    def along(algebra: Algebra, array: Array, axis: Array) -> Array:
        if array.is_column:
            return Array.of(combine(algebra.scalars, list(array.entries)))
        if len(array.shape) != 2:
            raise MismatchError
        array = algebra.transpose(array) if axis.entries[0] is algebra.scalars.zero else array
        return Array(
            array.shape[:1], [combine(algebra.scalars, [*row]) for row in algebra.rows(array)]
        )

    return along


_OF_ARRAYS: dict[str, Callable[..., Array]] = {
    "transpose": Algebra.transpose,
    "inv": Algebra.inverse,
    "dot": Algebra.dot,
    "diag": _diag,
    "norm": _norm,
    "softmax": _softmax,
    "logsumexp": _logsumexp,
    "sum along": _along(Scalars.total),
    "mean along": _along(Scalars.mean),
    "mean": lambda algebra, array: Array.of(algebra.scalars.mean(array.entries)),
    "det": lambda algebra, array: Array.of(algebra.determinant(array)),
    "tr": lambda algebra, array: (
        Array.of(algebra.scalars.total(algebra.diagonal(array).entries)) if array.shape else array
    ),
    "outer": lambda algebra, left, right: algebra.multiply(left, algebra.transpose(right)),
    "solve": lambda algebra, matrix, vector: algebra.multiply(algebra.inverse(matrix), vector),
}
