"""A typed number: its value, and how precisely it was stated."""

import re
from dataclasses import dataclass
from decimal import Decimal

from quizzer.answers.evaluation import evaluate
from quizzer.answers.parsing import parse
from quizzer.answers.tree import Binary, Node, Number, Unary, UnreadableError


@dataclass(frozen=True)
class Reading:
    value: float
    # The digits typed, when the answer is a numeral; a calculation has no last digit.
    numeral: Decimal | None = None


def final_statement(text: str) -> str:
    """What follows the last = of "AUC = 13/16 = 0.8125.", less its full stop."""
    if re.search(r"[<>]=", text):
        raise UnreadableError("That is an inequality. Type the value alone.")
    stated = [piece for piece in re.split(r"=|(?<=[^\d ]) ?:", text) if piece.strip()]
    return stated[-1].strip().rstrip(".,;… ") if stated else ""


def read_number(text: str, *, whole: bool = False, in_percent: bool = False) -> Reading:
    """Reads normalised text. With `in_percent`, 10.6 and 10.6% are both 10.6."""
    text = final_statement(text)
    tree = parse(text, whole=whole)
    if in_percent and "%" in text:
        tree = Binary("*", tree, Binary("^", Number("10"), Number("2")))
    value = evaluate(tree)
    numeral = _numeral(tree) if value or not re.search(r"[e^]", text.lower()) else None
    return Reading(value if numeral is None else float(numeral), numeral)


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
