"""Characters with a role each, and the rows that they make."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from quizzer.picture import Ink
from quizzer.typeset import safe


class Cell(NamedTuple):
    character: str = " "
    ink: Ink | None = None  # None is ordinary text
    shade: Ink | None = None
    bold: bool = False
    faint: bool = False


Row = list[Cell]
BLANK = Cell()
_LETTER = re.compile(".[\u0300-\u036f]*")  # with its accents, as in p̂


def lettered(text: str, ink: Ink | None = None, bold: bool = False) -> Row:
    return [Cell(letter, ink, bold=bold) for letter in _LETTER.findall(safe(text))]


def gap(width: int) -> Row:
    return [BLANK] * width


def shortened(row: Row, width: int) -> Row:
    return row if len(row) <= width else [*row[: max(width - 1, 0)], Cell("…", Ink.GUIDE)]


@cache
def shaded(shade: Ink) -> Cell:
    """The second class is hatched as well as tinted."""
    return Cell("╱" if shade is Ink.SECOND else " ", shade=shade, faint=True)


def flowed(items: Iterable[Row], width: int) -> list[Row]:
    rows: list[Row] = []
    for item in items:
        if rows and len(rows[-1]) + 2 + len(item) <= width:
            rows[-1] = rows[-1] + gap(2) + item
        else:
            rows.append(shortened(item, width))
    return rows
