"""One plain spelling for the many ways people type and paste maths."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate

from quizzer.answers.tree import UnreadableError

MAX_LENGTH = 1000

_LOOKALIKES = {
    "-": "−–—‐‑‒﹣",
    "*": "×·⋅∙•∗✕",
    "/": "÷⁄∕",
    "=": "≈≃≅~∼→⇒",
    "(": "[{⟨〈",
    ")": "]}⟩〉",
    "|": "∣",
    "'": "’′",
    ",": "、",
    "": "$`\u200b\u200c\u200d\u200e\u200f\u2060\ufeff",
}
_PLAIN = {ord(odd): plain for plain, group in _LOOKALIKES.items() for odd in group}
_VULGAR = re.compile(r"(?:(?<![\d.,])(\d+))?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+)")
# Before NFKC, which would flatten 10⁻³ to 10−3 and 3½ to 31/2.
_RAISED_AND_LOWERED = (
    (re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+(?:[⁺⁻][⁰¹²³⁴-⁹]+)*"), r"^(\g<0>)"),
    (re.compile(r"(?<=\d)(?=[₀-₉])"), " "),  # 10₂ is not 102
    (re.compile("(?i)log([₀-₉]+)"), r"log_\1 "),
    (re.compile("ᵀ"), "^T"),
    (re.compile("º"), "°"),
)
_WORDS = (
    (re.compile(r"\s+"), " "),
    (re.compile(r"\*\*"), "^"),
    (re.compile(r"\b(?:np|numpy|math)\.(?=[a-z])"), ""),
    (re.compile(r"(?i) ?per ?cent\b"), "%"),
    (re.compile(r"(?i)(?<=\d) ?deg(?:rees)?\b"), "°"),
    (re.compile(r"(?i)\b(?:about|approx(?:imately|\.)?|roughly)(?![a-z])"), "="),
    (re.compile(r"\\(?:cdot|times)"), "*"),
    (re.compile(r"\\(?:left|right)|\\(?=[a-zA-Z%])"), ""),
)


def normalise(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise UnreadableError(f"That is too long. Keep to {MAX_LENGTH:,} characters.")
    if "\\sqrt[" in text:  # once all brackets look alike, its index would be a factor
        raise UnreadableError("That root cannot be read. Type a power, such as 8^(1/3).")
    text = _VULGAR.sub(_fraction, text)
    for pattern, plain in _RAISED_AND_LOWERED:
        text = pattern.sub(plain, text)
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # any script's digits
    for pattern, plain in _WORDS:
        text = pattern.sub(plain, text)
    return text.strip()


def quoted(text: str) -> str:
    """Quotes typed text for a message, shortened and without unprintable characters."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:24])
    return f"“{shown}{'…' if len(text) > 24 else ''}”"


def listed(words: Sequence[str], conjunction: str) -> str:
    """Joins the words as in "a, b or c"."""
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def bracket_depths(text: str) -> list[int]:
    """Returns the number of round brackets that are open after each character."""
    return list(accumulate({"(": 1, ")": -1}.get(char, 0) for char in text))


def greek_name(letter: str) -> str:
    return unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")


def _fraction(match: re.Match[str]) -> str:
    whole, fraction = match[1], unicodedata.normalize("NFKC", match[2]).translate(_PLAIN)
    # The special brackets let the mixed number "3 ½" be told from the product 3 (1/2).
    return f"({whole}+{fraction})" if whole else f"⁅{fraction}⁆"
