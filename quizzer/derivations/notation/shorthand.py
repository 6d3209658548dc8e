"""Rewrites the shorthand that people use at a whiteboard so that the parser can read it."""

import re
import unicodedata
from collections.abc import Collection, Mapping

_MEMBERSHIP = re.compile(r"(\w+) ?(?:∈|\bin\b) ?([(\[])([^,]+),([^,]+)([)\]])\s*$")
# Each of these could be read another way, but people rarely mean that.
_USUAL_READINGS = (
    (re.compile(r"(?<![\w.^/)])(?<![\^/][ -])(\d+ ?/ ?(?:\d+|\([^()]*\))) (?=[\w(|√])"), r"\1*"),
    (re.compile(r"(√|sqrt ?)(\d+) ?(?=[^\W\d])"), r"\1(\2)"),
)
_POWER_OF_LOG = re.compile(r"(ln|log) ?(\([^()]*\) ?\^ ?(?:\((?!\d+\))[^()]*\)|[^\W\d]\w*))")


def intervals_as_bounds(text: str) -> str:
    """Rewrites η ∈ (0, 1/a] as 0 < η <= 1/a. It must run before brackets are normalised."""

    def bounds(match: re.Match[str]) -> str:
        name, opening, low, high, closing = match.groups()
        above = "" if _is_infinite(low) else f"{low} {'<=' if opening == '[' else '<'} "
        below = "" if _is_infinite(high) else f" {'<=' if closing == ']' else '<'} {high}"
        return above + name + below

    return _MEMBERSHIP.sub(bounds, text)


def as_declared(text: str, symbols: Collection[str], aliases: Mapping[str, str]) -> str:
    """Rewrites other names for a symbol as the declared one, such as TP as tp, or ‖w‖ as N."""
    for alias, name in aliases.items():
        text = text.replace(alias, f"({name})").replace(alias.replace("‖", "||"), f"({name})")
    for name in symbols:
        if len(name) > 1 and name.isalpha():
            text = re.sub(rf"(?i)(?<![a-z]){name}(?![a-z])", name, text)
    return text


def strip_decoration(text: str, unknown: str) -> str:
    """Rewrites c*, ĉ and c_hat as c, since each of them means the solution for c."""
    hatted = unicodedata.normalize("NFC", f"{unknown}\u0302")
    starred = rf"{unknown}\^?[*∗](?= ?(?:[=<>≤≥]|$))"
    return re.sub(rf"(?<!\w)(?:{hatted}|{unknown}(?:\u0302|_?hat)|{starred})", unknown, text)


def as_usually_meant(text: str) -> str:
    """Reads 2/3 (a + b) as a multiple of the bracket, and √2 x as a multiple of x."""
    for pattern, reading in _USUAL_READINGS:
        text = pattern.sub(reading, text)
    return text


def powers_inside_logs(text: str) -> str:
    """Reads ln(1 − p)^y as the logarithm of a power. A numeric power stays outside."""
    return _POWER_OF_LOG.sub(r"\1(\2)", text)


def _is_infinite(end: str) -> bool:
    return end.strip().endswith(("∞", "inf", "infinity"))
