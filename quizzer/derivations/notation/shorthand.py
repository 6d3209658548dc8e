"""What people write at a whiteboard, respelt for the parser."""

import re
import unicodedata
from collections.abc import Collection, Mapping

_MEMBERSHIP = re.compile(r"(\w+) ?(?:∈|\bin\b) ?([(\[])([^,]+),([^,]+)([)\]])\s*$")
# Each has a second reading, which is rarely the one that is meant.
_USUAL_READINGS = (
    (re.compile(r"(?<![\w.^/)])(?<![\^/][ -])(\d+ ?/ ?(?:\d+|\([^()]*\))) (?=[\w(|√])"), r"\1*"),
    (re.compile(r"(√|sqrt ?)(\d+) ?(?=[^\W\d])"), r"\1(\2)"),
)
_POWER_OF_LOG = re.compile(r"(ln|log) ?(\([^()]*\) ?\^ ?(?:\((?!\d+\))[^()]*\)|[^\W\d]\w*))")


def intervals_as_bounds(text: str) -> str:
    """η ∈ (0, 1/a]. This needs the text as typed, while its brackets still differ."""

    def bounds(match: re.Match[str]) -> str:
        name, opening, low, high, closing = match.groups()
        above = "" if _is_infinite(low) else f"{low} {'<=' if opening == '[' else '<'} "
        below = "" if _is_infinite(high) else f" {'<=' if closing == ']' else '<'} {high}"
        return above + name + below

    return _MEMBERSHIP.sub(bounds, text)


def as_declared(text: str, symbols: Collection[str], aliases: Mapping[str, str]) -> str:
    """TP for tp, and the setting's own names for a symbol, such as ‖w‖ for N."""
    for alias, name in aliases.items():
        text = text.replace(alias, f"({name})").replace(alias.replace("‖", "||"), f"({name})")
    for name in symbols:
        if len(name) > 1 and name.isalpha():
            text = re.sub(rf"(?i)(?<![a-z]){name}(?![a-z])", name, text)
    return text


def undecorated(text: str, unknown: str) -> str:
    """c*, ĉ and c_hat are all the solution for c."""
    hatted = unicodedata.normalize("NFC", f"{unknown}\u0302")
    starred = rf"{unknown}\^?[*∗](?= ?(?:[=<>≤≥]|$))"
    return re.sub(rf"(?<!\w)(?:{hatted}|{unknown}(?:\u0302|_?hat)|{starred})", unknown, text)


def as_usually_meant(text: str) -> str:
    """2/3 (a + b) as a multiple of the bracket, and √2 x as a multiple of x."""
    for pattern, reading in _USUAL_READINGS:
        text = pattern.sub(reading, text)
    return text


def powers_inside_logs(text: str) -> str:
    """ln(1 − p)^y as the log of a power, like ln p^y. A numbered power stays outside."""
    return _POWER_OF_LOG.sub(r"\1(\2)", text)


def _is_infinite(end: str) -> bool:
    return end.strip().endswith(("∞", "inf", "infinity"))
