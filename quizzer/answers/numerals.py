"""Settles what commas, spaces and points between digits mean, before the text is parsed."""

import re

from quizzer.answers.functions import FUNCTIONS, SPELLINGS
from quizzer.answers.spelling import quoted
from quizzer.answers.tree import UnreadableError

_STARTS = r"(?<![\w.,^])(?<![\d.][eE][+-])"  # a numeral, not its decimals or its exponent
_MIXED = re.compile(_STARTS + r"(?<!/)(\d+) (?:([1-9]\d*) ?/ ?(\d+)(?![\d.,^])|⁅(\d+)/(\d+)⁆)")
_SPACED = re.compile(_STARTS + r"[1-9]\d{0,2}(?:[ '_]\d{3})+(?!\d)")
_PUNCTUATED = re.compile(r"\d+(?:[.,]\d+)+")
_GROUPED = (
    re.compile(r"(?P<whole>[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.(?P<decimals>\d+))?"),
    re.compile(r"(?P<whole>[1-9]\d{0,2}(?:\.\d{3})+)(?:,(?P<decimals>\d+))?"),
)
_EITHER = re.compile(r"[1-9]\d{0,2},\d{3}")
_CHOOSE = re.compile(r"(?<![\w.])(?<!\d )(\d+) ?(?:C|choose|nCr) ?(\d+)(?!\.?\d)")
_TIGHT_COMMA = re.compile(r"\d,\d")
# Full-width marks, which normalised text cannot hold.
_MASK = str.maketrans(",;", "，；")
_UNMASK = str.maketrans("，；", ",;")


def plain_numerals(text: str, *, whole: bool = False) -> str:
    """Leaves "." as the only decimal mark, and ";" between arguments.

    `whole` says that a whole number is expected, which makes 1,448 a thousand and more.
    """
    text = _separate_arguments(_CHOOSE.sub(r"binomial(\1;\2)", text))
    text = _MIXED.sub(_mixed, text).replace("⁅", "(").replace("⁆", ")")
    text = _SPACED.sub(lambda match: re.sub(r"\D", "", match[0]), text)
    return _PUNCTUATED.sub(lambda match: _numeral(match[0], text, whole), text)


def _mixed(match: re.Match[str]) -> str:
    whole, above, below = filter(None, match.groups())
    if int(above) >= int(below):
        return match[0]
    if len(above) == 3:
        raise UnreadableError(f"{quoted(match[0])} is ambiguous. Drop the space, or put + there.")
    return f"({whole}+{above}/{below})"


def _numeral(numeral: str, text: str, whole: bool) -> str:
    if _EITHER.fullmatch(numeral):
        thousands, decimal = numeral.replace(",", ""), numeral.replace(",", ".")
        if re.search(r"(?<![\d.,])0,\d", text):
            return decimal
        if whole or "." in text or re.search(r"\d\d,000", text):
            return thousands
        raise UnreadableError(f"{numeral} is ambiguous. Type {thousands} or {decimal}.")
    if numeral.count(",") + numeral.count(".") == 1:
        return numeral.replace(",", ".")
    for pattern in _GROUPED:
        if match := pattern.fullmatch(numeral):
            digits = re.sub(r"\D", "", match["whole"])
            return f"{digits}.{match['decimals']}" if match["decimals"] else digits
    raise UnreadableError(f"{quoted(numeral)} is not one number. Type one, such as 1448.5.")


def _separate_arguments(text: str) -> str:
    """Turns the commas between a function's arguments into semicolons."""
    levels = [""]  # the text so far inside each open bracket
    for char in text:
        if char == "(":
            levels.append("")
        elif char == ")" and len(levels) > 1:
            inside = levels.pop()
            # A nested call's own commas are settled, so they are masked from the outer one.
            inside = _arguments(_function_ending(levels[-1]), inside)
            levels[-1] += f"({inside.translate(_MASK)})"
        else:
            levels[-1] += char
    return "(".join(levels).translate(_UNMASK)


def _function_ending(text: str) -> str | None:
    word = re.search(r"[a-z]*$", text.rstrip()[-12:].lower())
    endings = [name for name in SPELLINGS if word and word[0].endswith(name)]
    return SPELLINGS[max(endings, key=len)] if endings else None


def _arguments(function: str | None, inside: str) -> str:
    if function is None or FUNCTIONS[function].most == 1 or ";" in inside:
        return inside
    if function == "log" and _TIGHT_COMMA.search(inside):
        if re.search(r"(?<![\d.])0,\d", inside):
            return inside
        unsure = "." not in inside and not inside.endswith((",2", ",10"))
    else:
        unsure = "." not in inside and ", " in inside and bool(_TIGHT_COMMA.search(inside))
    if unsure or re.search(r"\d,0\d", inside):  # no argument starts as the 000 of 1,000 does
        raise UnreadableError(
            f"A comma in {function}(…) is ambiguous. Use . for decimals and ; between arguments."
        )
    return inside.replace(",", ";")
