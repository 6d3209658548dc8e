"""Writing a step's arithmetic, which both the learner and SymPy read."""

from collections.abc import Iterable

from quizzer.figures import WORKING_DIGITS, figure
from quizzer.typeset.symbols import lowered


def fill(template: str, *values: float | str) -> str:
    """Puts a value in each {}, bracketing a negative number unless it is clear without brackets.

    `fill("exp({}) - {}", -1, -2)` is "exp(-1) - (-2)". Text goes in as it is.
    """
    written, *pieces = template.split("{}")
    for value, after in zip(values, pieces, strict=True):
        text = value if isinstance(value, str) else figure(value, WORKING_DIGITS)
        opens = not written or written.endswith(("(", ", "))
        clear = opens and not after.lstrip().startswith("*")
        if not isinstance(value, str) and value < 0 and not clear:
            text = f"({text})"
        written += text + after
    return written


def added(values: Iterable[float]) -> str:
    """Writes a sum, such as "2 + (-1) + 3"."""
    return sum_of("{}", values)


def sum_of(template: str, *columns: Iterable[float | str]) -> str:
    """A term for each row of the columns: `sum_of("{}*{}", w, x)` is "2*1 + (-1)*4"."""
    return _joined(" + ", template, columns) or "0"


def product_of(template: str, *columns: Iterable[float | str]) -> str:
    return _joined("*", template, columns) or "1"


def mean_of(template: str, *columns: Iterable[float | str]) -> str:
    lists = [list(column) for column in columns]
    return f"({sum_of(template, *lists)})/{len(lists[0])}"


def indexed(symbol: str, number: int) -> str:
    """Writes a symbol with a subscript, such as "x₁"."""
    return symbol + lowered(number)


def signed(value: float) -> str:
    """Writes a number with its sign, such as the label "+1"."""
    return ("+" if value > 0 else "") + figure(value)


def _joined(operator: str, template: str, columns: Iterable[Iterable[float | str]]) -> str:
    rows = list(zip(*columns, strict=True))
    return fill(operator.join([template] * len(rows)), *(value for row in rows for value in row))
