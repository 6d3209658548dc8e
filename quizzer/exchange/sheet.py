"""Finds a sheet's header, and which column holds what."""

import re
from collections import Counter
from collections.abc import Iterator

from quizzer.errors import QuizzerError
from quizzer.exchange.incoming import Remark
from quizzer.exchange.separators import HEADER_WITHIN, Row
from quizzer.exchange.spreadsheet import OWN_COLUMNS

_ROLES = {
    **{name: name for name in OWN_COLUMNS},
    **dict.fromkeys(
        ["front", "question", "term", "prompt", "word", "q", "concept", "text"], "front"
    ),
    **dict.fromkeys(["back", "answer", "definition", "response", "meaning", "a"], "back"),
    **dict.fromkeys(["explanation", "extra"], "back"),
    "tag": "tags",
}
_ONLY_OURS = ("kind", "also", "typed", "family", "links")


class Sheet:
    def __init__(
        self, rows: list[Row], separator: str, chosen: str, has_header: bool | None
    ) -> None:
        self.warnings: list[Remark] = []
        self._separator = separator
        self._header, self._rows = self._split_off_header(rows, has_header)
        self._width = len(self._header) or _usual_width(self._rows)
        if len(self._rows) == 1 and self._width > 3 and not (self._header or chosen):
            raise QuizzerError(
                "All the cards are on one line. Name what parts them with --row-separator."
            )
        self.columns = _chosen_columns(chosen) if chosen else self._likely_columns()

    def records(self, skipped: list[Remark]) -> Iterator[tuple[str, dict[str, str]]]:
        """Each row's place, and its cells by role."""
        seen = set()
        for row in self._rows:
            where, cells = f"line {row.line}", self._rejoined(row.cells)
            record = {role: _at(cells, place) for role, place in self.columns.items()}
            if any(cells[self._width :]):
                remedy = f"Quote any that hold a {self._separator!r}."
                skipped.append(
                    Remark(where, f"It has {len(cells)} cells, not {self._width}. {remedy}")
                )
            elif (content := tuple(record.values())) in seen:
                skipped.append(Remark(where, "It repeats an earlier row."))
            elif cells != self._header:
                seen.add(content)
                yield where, record

    def _rejoined(self, cells: list[str]) -> list[str]:
        """Mends max(0, 1 - y) in a row typed without quotes."""
        cells, place = [cell.strip() for cell in cells], 0
        while len(cells) > self._width and place + 1 < len(cells):
            if sum(map(cells[place].count, "([{")) > sum(map(cells[place].count, ")]}")):
                cells[place : place + 2] = [f"{cells[place]}{self._separator} {cells[place + 1]}"]
            else:
                place += 1
        return cells

    def _split_off_header(
        self, rows: list[Row], has_header: bool | None
    ) -> tuple[list[str], list[Row]]:
        top = list(enumerate(rows[:HEADER_WITHIN]))
        named = [n for n, row in top if has_header is not False and is_header(row)]
        start = next(iter(named or [n for n, row in top if _could_be_a_card(row)]), 0)
        self.warnings += (Remark(f"line {row.line}", "Taken for a title.") for row in rows[:start])
        if rows and (has_header or named):
            return [cell.strip() for cell in rows[start].cells], rows[start + 1 :]
        return [], rows[start:]

    def _likely_columns(self) -> dict[str, int]:
        used = [n for n in range(self._width) if any(_at(row.cells, n) for row in self._rows)]
        columns = _by_role(self._header)
        free = [n for n in used if n not in columns.values()]
        if len(free) > 2 and all(_at(row.cells, free[0]).isdecimal() for row in self._rows):
            free.pop(0)  # the rows' numbers
        for role in ("front", "back"):
            if role not in columns:
                columns[role] = free.pop(0) if free else self._width
        for place in used:
            if place not in columns.values():
                where = f"column {_at(self._header, place) or place + 1}"
                self.warnings.append(Remark(where, "Left out. To use it, give --columns."))
        return columns


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(sorted(widths), key=widths.__getitem__, default=2)


def _chosen_columns(chosen: str) -> dict[str, int]:
    columns = _by_role(chosen.split(","))
    if not {"front", "back"} <= columns.keys():
        raise QuizzerError("--columns must name a front and a back, such as -,front,back,tags.")
    return columns


def _by_role(names: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for place, name in enumerate(names):
        word = re.sub(r"\b(card|side)\b|[\W_]", "", name.casefold())
        if role := _ROLES.get(word) or (len(word) > 3 and _ROLES.get(word.removesuffix("s"))):
            columns.setdefault(role, place)
    is_ours = {"id", "kind"} <= columns.keys()
    return {role: place for role, place in columns.items() if is_ours or role not in _ONLY_OURS}


def is_header(row: Row) -> bool:
    return {"front", "back"} <= _by_role(row.cells).keys()


def _could_be_a_card(row: Row) -> bool:
    return sum(bool(cell.strip()) for cell in row.cells) > 1 or "{{c" in "".join(row.cells)


def _at(cells: list[str], place: int) -> str:
    return cells[place].strip() if place < len(cells) else ""
