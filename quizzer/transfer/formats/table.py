"""Finds a table's header, and works out which column holds what."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from quizzer.errors import QuizzerError
from quizzer.transfer.formats.incoming import Remark
from quizzer.transfer.formats.separators import HEADER_WITHIN, NumberedRow
from quizzer.transfer.formats.spreadsheet import OWN_COLUMNS

# The surest names come first: beside Answer, a column called A or Explanation is not the back.
_NAMES = {
    **{name: name for name in OWN_COLUMNS},
    "tag": "tags",
    **dict.fromkeys(["front", "question", "prompt", "term", "word", "q", "concept"], "front"),
    **dict.fromkeys(["text", "name", "column1", "field1", "side1"], "front"),
    **dict.fromkeys(["back", "answer", "definition", "response", "meaning", "solution"], "back"),
    **dict.fromkeys(["correct", "a", "description", "formula", "explanation", "extra"], "back"),
    **dict.fromkeys(["column2", "field2", "side2"], "back"),
}
_FILLER = re.compile(
    r"\b(?:card|flashcard|correct(?= )|side(?! ?\d))\b|(?<=\w )text\b|(?<=\w )\(.*\)|[\W_]"
)
_ONLY_OURS = ("id", "kind", "also", "typed", "family", "links", "nearnames", "termclue")
_TABLE_RULE = re.compile(r"[ :]*---[- :]*")
_ROWS_SAMPLED = 1000


class Table:
    def __init__(
        self, rows: list[NumberedRow], separator: str, chosen: str, has_header: bool | None
    ) -> None:
        self.warnings: list[Remark] = []
        self._skipped: list[tuple[int, str]] = []
        self._separator = separator
        self._header, rows = self._split_off_header(rows, has_header)
        self._width = len(self._header) or self._usual_width(rows[:_ROWS_SAMPLED])
        if len(rows) == 1 and self._width > 3 and not (self._header or chosen):
            raise QuizzerError(
                "All the cards are on one line. Name what parts them with --row-separator."
            )
        self.columns = _chosen_columns(chosen) if chosen else _by_role(self._header)
        self._width = max(self._width, chosen.count(",") + 1)
        self._rows = list(self._fit_to_width(rows))
        if not chosen:
            self._guess_other_columns()

    def records(self, roles: Sequence[str]) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Yields each row's line number, and its cells for these roles."""
        columns = (self._column(self.columns.get(role)) for role in roles)
        seen = set()
        for (line, _), record in zip(self._rows, zip(*columns, strict=True), strict=True):
            if record in seen:
                self.skip(line, "It repeats an earlier row.")
            else:
                seen.add(record)
                yield line, record

    def skip(self, line: int, reason: str) -> None:
        self._skipped.append((line, reason))

    def skipped(self) -> list[Remark]:
        return [Remark(f"line {line}", reason) for line, reason in sorted(self._skipped)]

    def _column(self, place: int | None) -> list[str]:
        if place is None:
            return [""] * len(self._rows)
        return [cells[place].strip() for _, cells in self._rows]

    def _fit_to_width(self, rows: list[NumberedRow]) -> Iterator[NumberedRow]:
        """Yields the rows at the table's width, and skips those that have too many cells."""
        for row in rows:
            line, cells = row
            if len(cells) == self._width:
                if cells != self._header:
                    yield row
                continue
            cells = self._mend(cells, self._width)
            if "".join(cells[self._width :]).strip():
                remedy = f"Quote any that hold a {self._separator!r}."
                self.skip(line, f"It has {len(cells)} cells, not {self._width}. {remedy}")
            else:
                yield line, (cells + [""] * self._width)[: self._width]

    def _mend(self, cells: list[str], width: int) -> list[str]:
        """Rejoins an unquoted cell that was split inside brackets, or at a comma in prose."""
        for is_cut in (_in_brackets, _at_punctuation) if self._separator != "\t" else ():
            if len(cells) > width and len(joined := self._join(cells, is_cut)) > 1:
                cells = joined
        return cells

    def _join(self, cells: list[str], is_cut: Callable[[str, str], bool]) -> list[str]:
        joined = cells[:1]
        for cell in cells[1:]:
            if cell.strip() and is_cut(joined[-1], cell):
                joined[-1] += self._separator + cell
            else:
                joined.append(cell)
        return joined

    def _usual_width(self, rows: list[NumberedRow]) -> int:
        widths = Counter(len(self._mend(cells, 2)) for _, cells in rows if len(cells) > 1)
        return max(sorted(widths), key=widths.__getitem__, default=2)

    def _split_off_header(
        self, rows: list[NumberedRow], has_header: bool | None
    ) -> tuple[list[str], list[NumberedRow]]:
        top = [cells for _, cells in rows[:HEADER_WITHIN]]
        named = [n for n, cells in enumerate(top) if has_header is not False and is_header(cells)]
        start = next(iter(named or [n for n, cells in enumerate(top) if _could_be_card(cells)]), 0)
        self.warnings += (Remark(f"line {line}", "Taken for a title.") for line, _ in rows[:start])
        if not (rows and (has_header or named)):
            return [], rows[start:]
        is_ruled = start + 1 < len(top) and _TABLE_RULE.fullmatch("".join(top[start + 1]))
        return top[start], rows[start + (2 if is_ruled else 1) :]

    def _guess_other_columns(self) -> None:
        """Takes the first unnamed columns as the front and the back."""
        unnamed = (place for place in range(self._width) if place not in self.columns.values())
        free = [place for place in unnamed if any(self._column(place))]
        wanted = [role for role in ("front", "back") if role not in self.columns]
        if len(free) > len(wanted) > 0 and all(map(str.isdecimal, self._column(free[0]))):
            free.pop(0)  # the rows' numbers
        self.columns.update(zip(wanted, free, strict=False))
        for place in free[len(wanted) :]:
            name = self._header[place].strip() if self._header else ""
            where = f"column {name or place + 1}"
            self.warnings.append(Remark(where, "Left out. To use it, give --columns."))


def is_header(cells: list[str]) -> bool:
    roles = _by_role(cells).keys()
    return "front" in roles and not roles.isdisjoint(["back", "tags"])


def _chosen_columns(chosen: str) -> dict[str, int]:
    names = [name.strip() for name in chosen.split(",")]
    columns = _by_role(names)
    if not {"front", "back"} <= columns.keys():
        raise QuizzerError("--columns must name a front and a back, such as -,front,back,tags.")
    for place, name in enumerate(names):
        if name not in ("-", "") and place not in columns.values():
            raise QuizzerError(
                f"--columns cannot use {name!r}. It takes front, back, tags, deck and topic, "
                "once each, and - for a column to leave out."
            )
    return columns


def _by_role(names: list[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, name in enumerate(names):
        word = _FILLER.sub("", name.casefold().replace("_", " "))
        places.setdefault(
            word if word in _NAMES or len(word) < 4 else word.removesuffix("s"), place
        )
    columns: dict[str, int] = {}
    for word, role in _NAMES.items():
        if word in places:
            columns.setdefault(role, places[word])
    is_ours = {"id", "kind"} <= columns.keys()
    return {role: place for role, place in columns.items() if is_ours or role not in _ONLY_OURS}


def _could_be_card(cells: list[str]) -> bool:
    return sum(bool(cell.strip()) for cell in cells) > 1 or "{{c" in "".join(cells)


def _in_brackets(before: str, _after: str) -> bool:
    return sum(map(before.count, "([{")) > sum(map(before.count, ")]}"))


def _at_punctuation(_before: str, after: str) -> bool:
    return after.startswith(" ")
