"""The annotations of a skill's `solve`, which are also the schema of its givens."""

import inspect
import json
import math
from collections.abc import Callable, Mapping, Sized
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, get_args, get_origin

import numpy as np

from quizzer.errors import QuizzerError
from quizzer.figures import figure, shortened
from quizzer.maths import Array

LARGEST = 1e12
SMALLEST = 1e-30
MOST_ENTRIES = 1000
MOST_CELLS = 10_000
LONGEST_WORD = 40


def require(holds: object, message: str) -> None:
    if not holds:
        raise QuizzerError(message)


def same_length(**lists: Sized) -> None:
    if len({len(items) for items in lists.values()}) > 1:
        lengths = " but ".join(f"{name} has {len(items)}" for name, items in lists.items())
        raise QuizzerError(f"The lengths differ: {lengths}. Give lists of the same length.")


def at_least(count: int, **lists: Sized) -> None:
    for name, items in lists.items():
        require(len(items) >= count, f"{name} needs at least {count} entries, not {len(items)}.")


def both_classes(**lists: Array) -> None:
    for name, labels in lists.items():
        require(np.ptp(labels), f"{name} has one class only. Give an example of each class.")


def not_zero(**vectors: Array) -> None:
    for name, vector in vectors.items():
        require(np.any(vector), f"{name} is the zero vector. Give it an entry that is not 0.")


def different(**points: Array) -> None:
    first, second = points.values()
    same = np.array_equal(first, second)
    require(not same, f"{' and '.join(points)} are identical. Give two different points.")


@dataclass(frozen=True)
class Numbers:
    """A number (depth 0), a list (1) or a list of rows (2), with limits on each entry."""

    depth: int = 0
    whole: bool = False
    least: float | None = None
    most: float | None = None
    above: float | None = None
    below: float | None = None
    among: tuple[int, ...] = ()
    sums_to_one: bool = False

    def __call__(self, name: str, raw: Any) -> Any:
        if self.depth == 0:
            self._check(name, raw)
            # NumPy's floats give inf or nan where Python's raise, so a mistake may be undefined.
            return int(raw) if self.whole else np.float64(raw)
        shape = "numbers, such as [1, 2]" if self.depth == 1 else "rows, such as [[1, 2], [3, 4]]"
        rows = [raw] if self.depth == 1 else _listed(name, raw, shape)
        width = len(_listed(name, rows[0], shape))
        require(width * len(rows) <= MOST_CELLS, f"{name} may hold at most {MOST_CELLS:,} numbers.")
        for row in rows:
            even = len(_listed(name, row, shape)) == width
            require(even, f"The rows of {name} differ in length. Give rows of the same length.")
            for entry in row:
                self._check(f"Each entry of {name}", entry)
            if self.sums_to_one and abs(sum(row) - 1) > 1e-6:
                raise QuizzerError(f"{name} must sum to 1, not {figure(sum(row), 7)}.")
        return np.array(raw, dtype=int if self.among else float)

    def _check(self, subject: str, value: Any) -> None:
        if need := self._unmet(value):
            raise QuizzerError(f"{subject} must be {need}, not {_quoted(value)}.")

    def _unmet(self, value: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, int | float) or value != value:
            return "a number"
        if self.among:
            return "" if value in self.among else " or ".join(map(str, self.among))
        if abs(value) > LARGEST or 0 < abs(value) < SMALLEST:
            return (
                f"at most {LARGEST:g} in size" if abs(value) > 1 else f"over {SMALLEST:g} in size"
            )
        if self.whole and value != math.floor(value):
            return "a whole number"
        for words, limit, holds in (
            ("at least", self.least, float.__ge__),
            ("at most", self.most, float.__le__),
            ("above", self.above, float.__gt__),
            ("below", self.below, float.__lt__),
        ):
            if limit is not None and not holds(float(value), limit):
                return f"{words} {figure(limit)}"
        return ""


class OneOf:
    """`Annotated[str, OneOf("mean", "sum")]`, in any letter case."""

    def __init__(self, *options: str) -> None:
        self.options = options

    def __call__(self, name: str, raw: Any) -> str:
        for option in self.options:
            if isinstance(raw, str) and raw.strip().casefold() == option.casefold():
                return option
        raise QuizzerError(f"{name} must be {' or '.join(self.options)}, not {_quoted(raw)}.")


def _word(name: str, raw: Any) -> str:
    if isinstance(raw, str) and raw.isprintable() and 0 < len(raw.strip()) <= LONGEST_WORD:
        return raw.strip()
    raise QuizzerError(
        f"{name} must be text of 1 to {LONGEST_WORD} printable characters, not {_quoted(raw)}."
    )


def _words(name: str, raw: Any) -> list[str]:
    entries = _listed(name, raw, 'words, such as ["spam", "ham"]')
    words = [_word(f"Each entry of {name}", entry) for entry in entries]
    require(len(set(words)) == len(words), f"{name} repeats a word. List each one once.")
    return words


def _flag(name: str, raw: Any) -> bool:
    require(isinstance(raw, bool), f"{name} must be true or false, not {_quoted(raw)}.")
    return bool(raw)


Number = Annotated[float, Numbers()]
Positive = Annotated[float, Numbers(above=0)]
NonNegative = Annotated[float, Numbers(least=0)]
Probability = Annotated[float, Numbers(least=0, most=1)]
OpenProbability = Annotated[float, Numbers(above=0, below=1)]
Count = Annotated[int, Numbers(whole=True, least=0)]
PositiveCount = Annotated[int, Numbers(whole=True, least=1)]
Iterations = Annotated[int, Numbers(whole=True, least=1, most=MOST_ENTRIES)]
Sign = Annotated[int, Numbers(whole=True, among=(-1, 1))]
Label = Annotated[int, Numbers(whole=True, among=(0, 1))]
Vector = Annotated[Array, Numbers(1)]
Positives = Annotated[Array, Numbers(1, above=0)]
NonNegatives = Annotated[Array, Numbers(1, least=0)]
Probabilities = Annotated[Array, Numbers(1, least=0, most=1)]
OpenProbabilities = Annotated[Array, Numbers(1, above=0, below=1)]
Distribution = Annotated[Array, Numbers(1, least=0, most=1, sums_to_one=True)]
Counts = Annotated[Array, Numbers(1, whole=True, least=0)]
PositiveCounts = Annotated[Array, Numbers(1, whole=True, least=1)]
Signs = Annotated[Array, Numbers(1, among=(-1, 1))]
Labels = Annotated[Array, Numbers(1, among=(0, 1))]
Matrix = Annotated[Array, Numbers(2)]
CountMatrix = Annotated[Array, Numbers(2, whole=True, least=0)]
Word = Annotated[str, _word]
Words = Annotated[list[str], _words]
Flag = Annotated[bool, _flag]


def read_givens(solve: Callable[..., None], raw: Mapping[str, Any]) -> dict[str, Any]:
    """The keyword arguments for `solve`, checked against its annotations."""
    schema = _schema(solve)
    wanted = f"This skill takes {', '.join(schema)}."
    require(isinstance(raw, Mapping), f"The givens must be a JSON object. {wanted}")
    for name in raw:
        require(name in schema, f"There is no given called {_quoted(name)}. {wanted}")
    givens = {}
    for name, (read, default) in schema.items():
        value = raw.get(name, default)
        require(value is not inspect.Parameter.empty, f"{name} is missing. {wanted}")
        if value is not None or default is not None:
            givens[name] = read(name, value)
    return givens


def as_json(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {name: as_json(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


@cache
def _schema(solve: Callable[..., None]) -> dict[str, tuple[Callable[[str, Any], Any], Any]]:
    _sheet, *parameters = inspect.signature(solve, eval_str=True).parameters.values()
    schema = {}
    for parameter in parameters:
        annotation = parameter.annotation
        if get_origin(annotation) is not Annotated:  # as in `Vector | None`
            annotation = get_args(annotation)[0]
        schema[parameter.name] = (get_args(annotation)[-1], parameter.default)
    return schema


def _listed(name: str, raw: Any, shape: str) -> list[Any]:
    if not isinstance(raw, list | tuple) or not raw:
        raise QuizzerError(f"{name} must be a list of {shape}, not {_quoted(raw)}.")
    require(len(raw) <= MOST_ENTRIES, f"{name} may have at most {MOST_ENTRIES:,} entries.")
    return list(raw)


def _quoted(value: Any) -> str:
    text = json.dumps(value, default=str)
    return shortened(text, 30)
