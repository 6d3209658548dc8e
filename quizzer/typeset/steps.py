"""The lines of a worked solution."""

import re
from typing import TYPE_CHECKING

from rich.text import Text

from quizzer.figures import WORKING_DIGITS, figure
from quizzer.typeset.source import safe
from quizzer.typeset.symbols import raised

if TYPE_CHECKING:
    from quizzer.problem import Step

_MINUS_IN_WORDS = re.compile(r"(?<![^\s(])-(?=\S| \S)")


def arithmetic(expression: str) -> str:
    """Makes cosmetic changes only. Every bracket that decides the value stays where it was."""
    text = re.sub(r"\s*\*\*\s*", "^", safe(expression).strip())
    text = re.sub(r"(?<![\w.])[\d.]+e-?\d+(?=\^)", r"(\g<0>)", text)  # 1e-7² would mislead
    # In a tower such as 2^3^2, a raised digit would regroup the powers.
    if not re.search(r"\^[-+]?[\w.]+\^|\^[-+]?\w*\(.*\)\^", text):
        text = re.sub(r"\^(\d+)(?![\w.])", lambda power: raised(power[1]), text)
    text = re.sub(r"\bsqrt\((\d+(?:\.\d+)?)\)(?=$|[),]|\s*[-+])", r"√\1", text)
    text = re.sub(r"\bsqrt\(", "√(", text).replace("binomial(", "C(")
    text = re.sub(r"\s*\*\s*", " × ", re.sub(r"\bpi\b", "π", text))
    return re.sub(r"(?<![\d.][eE])-", "−", text)


def step_line(step: "Step", *, with_value: bool = True) -> Text:
    label = _MINUS_IN_WORDS.sub("−", safe(step.text).strip())
    working = arithmetic(step.expression or "")
    value = "" if step.value is None else arithmetic(figure(step.value, WORKING_DIGITS))
    if value and value in (working, working.removeprefix("(").removesuffix(")")):
        working = ""
    if not working and not value:
        return Text(label)
    line = Text(label + _joint(label) + working)
    if value:
        line.append(" = " if working else "")
        line.append(value if with_value else "?", "bold")
    return line


def _joint(label: str) -> str:
    if not label:
        return ""
    if label.endswith(("=", "≈", ":", "?")):
        return " "
    outside_brackets = re.sub(r"\(.*\)|\[.*\]", "", label)
    is_symbol = " " not in outside_brackets and not re.search(r"[a-z]{3}", outside_brackets)
    return " = " if is_symbol and not label[0].isdigit() else ": "
