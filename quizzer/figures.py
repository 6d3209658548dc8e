"""Formats numbers and short labels as a person would write them."""

from collections.abc import Iterable

ANSWER_DIGITS = 4
# Working has one more digit, so that its rounded values still give the answer shown.
WORKING_DIGITS = 5
_EXACT_DIGITS = 7


def figure(value: float, digits: int = ANSWER_DIGITS) -> str:
    """Writes a short exact value in full (13.9375), and rounds any other to `digits` figures."""
    value = float(value) + 0.0  # adding zero turns -0.0 into 0.0
    if value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    exact = f"{value:.{_EXACT_DIGITS}g}"
    if abs(float(exact) - value) <= 1e-12 * abs(value):
        return _short_exponent(exact)
    if 10 ** (digits - 1) <= abs(value) < 1e9:
        return f"{value:.0f}"
    # Trailing zeros stay: they say that the value is rounded.
    return _short_exponent(f"{value:#.{digits}g}".removesuffix("."))


def figures(values: Iterable[float], digits: int = ANSWER_DIGITS) -> str:
    return f"({', '.join(figure(value, digits) for value in values)})"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def clock_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def _short_exponent(text: str) -> str:
    mantissa, _, exponent = text.partition("e")
    return f"{mantissa}e{int(exponent)}" if exponent else text
