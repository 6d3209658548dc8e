"""A typed number: its value, and how precisely it was stated."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

from quizzer.answers.evaluation import evaluate
from quizzer.answers.parsing import parse
from quizzer.answers.spelling import normalise, quoted
from quizzer.answers.tree import Binary, Node, Number, Unary, UnreadableError

_LABEL = re.compile(r"^[^\W\d][\w ]*:|^(?![-+.(]*\d)[^:]+: ")
_POINTED_THOUSAND = re.compile(r"[+-]?[1-9]\d{0,2}\.(?!000)\d{3}")
_BROKEN_EXPONENT = re.compile(
    r"(?i)(?<![\w.])[\d.]*\d(?: e(?: ?[-+]|[-+] | )?|e(?: [-+]|[-+] | ))\d+"
    r"|(?<![\w.])(?:\d\.\d+ ?[x*]|\d ?x) ?10-\d+(?![\d.])"
)
_STATED = re.compile(r"(?!0\d)[-−+]?[\d.,]{1,30}(?:[eE][-+]?\d+|/\d+| ?%)?")
_WITH_ASIDE = re.compile(r"-?[\d.,]+ ?%? \(.*\)")


@dataclass(frozen=True)
class Reading:
    value: float
    # The digits typed, when the answer is a numeral; a calculation has no last digit.
    numeral: Decimal | None = None


def final_statement(text: str) -> str:
    """Returns what follows the last =, such as 0.8125 in "AUC = 13/16 = 0.8125."."""
    if re.search(r"[<>]=|(?<![\d)])!=", text):  # but 5!=120 is working
        raise UnreadableError("That is an inequality. Type the value alone.")
    stated = [piece for piece in _LABEL.sub("", text).split("=") if piece.strip()]
    return stated[-1].strip().rstrip(".,;… ") if stated else ""


def check_exponents(text: str) -> None:
    """Refuses "2 e-3" and "1.2×10-3", which read as subtractions but seldom mean them."""
    if broken := _BROKEN_EXPONENT.search(text):
        raise UnreadableError(
            f"{quoted(broken[0])} is ambiguous. Type a power of ten as in 2e-3, or use * and ^."
        )


def read_number(
    text: str, *, whole: bool = False, large: bool = False, in_percent: bool = False
) -> Reading:
    """Reads normalised text. With `in_percent`, 10.6 and 10.6% are both 10.6.

    If a `whole` or a `large` number is expected, 1,448 is more than a thousand.
    """
    text = final_statement(text)
    tree = parse(text, whole=whole or large)
    if whole and _POINTED_THOUSAND.fullmatch(text):
        raise UnreadableError(f"{text} is ambiguous. Type a whole number with no point.")
    if _WITH_ASIDE.fullmatch(text) and _has_equal_factors(tree):
        raise UnreadableError("That could be a product, or one value twice. Use * or =.")
    if in_percent and "%" in text:
        tree = Binary("*", tree, Binary("^", Number("10"), Number("2")))
    value = evaluate(tree)
    numeral = _numeral(tree) if value or not re.search(r"[e^]", text.lower()) else None
    return Reading(value if numeral is None else float(numeral), numeral)


def stated_number(text: str) -> float | None:
    """Returns the value of a numeral or a simple fraction, and None for any other text."""
    if not _STATED.fullmatch(text):
        return None
    try:
        return read_number(normalise(text), whole="." not in text).value
    except UnreadableError:
        return None


def _has_equal_factors(tree: Node) -> bool:
    """Detects a product like "0.81 (13/16)", which may be one value written twice."""
    product = tree.operand if isinstance(tree, Unary) else tree
    return isinstance(product, Binary) and math.isclose(
        abs(evaluate(product.left)), abs(evaluate(product.right)), rel_tol=0.05
    )


def _numeral(node: Node) -> Decimal | None:
    match node:
        case Number(digits):
            return Decimal(digits)
        case Unary("-", operand) if (inner := _numeral(operand)) is not None:
            return inner.copy_negate()
        case Unary("%", operand) if (inner := _numeral(operand)) is not None:
            return inner.scaleb(-2)
        case Binary("*", left, Binary("^", Number("10"), power)):
            inner, shift = _numeral(left), evaluate(power)
            if inner is not None and shift.is_integer():
                return inner.scaleb(int(shift))
    return None
