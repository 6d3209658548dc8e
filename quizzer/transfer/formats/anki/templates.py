"""Fills in an Anki card template."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

_TAG = re.compile(r"\{\{([^{}]*)\}\}")
_EMPTY = re.compile(r"(?i)(?:\s|&nbsp;|</?(?:br|div) ?/?>)*")

# It takes a field's filters, such as ["cloze"], and its HTML, and returns the HTML to show.
Filter = Callable[[list[str], str], str]


def fill(template: str, fields: Mapping[str, str], apply: Filter) -> str:
    pieces = []
    sections: list[bool] = []  # whether each open conditional holds
    for place, piece in enumerate(_pieces(template)):
        if place % 2 == 0:
            pieces.append(piece if all(sections) else "")
        elif piece.startswith(("#", "^")):
            is_empty = bool(_EMPTY.fullmatch(fields.get(piece[1:].strip(), "")))
            sections.append(is_empty == (piece[0] == "^"))
        elif piece.startswith("/"):
            sections = sections[:-1]
        elif all(sections):
            *filters, name = piece.split(":")
            value = fields.get(name.strip(), "")
            pieces.append(apply(filters, value) if filters else value)
    return "".join(pieces)


@lru_cache(maxsize=512)
def _pieces(template: str) -> list[str]:
    """Splits the template into text and tags, which alternate."""
    return [piece.strip() if n % 2 else piece for n, piece in enumerate(_TAG.split(template))]
