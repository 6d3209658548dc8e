"""Splits delimited text into rows, and works out what it is delimited by."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from quizzer.errors import QuizzerError

NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
HEADER_WITHIN = 10  # rows
_SAMPLE_CHARACTERS = 200_000
_MOST_ROWS = 0.6


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]


def separator_named(name: str) -> str:
    return NAMES.get(name.strip().lower(), name.replace("\\t", "\t").replace("\\n", "\n"))


def split(text: str, separator: str, row_separator: str = "") -> list[Row]:
    """Rows with nothing in them are left out."""
    if row_separator or len(separator) > 1:  # as Quizlet writes them, with no quoting
        records = enumerate(text.split(row_separator or "\n"), 1)
        rows = [Row(number, record.split(separator, 1)) for number, record in records]
    else:
        rows = _quoted_rows(text, separator)
    return [row for row in rows if any(map(str.strip, row.cells))]


def find_separator(text: str, is_header: Callable[[Row], bool]) -> str:
    """The one that splits the rows most evenly. A bar, as in P(A|B), is only a last resort."""
    sample = text[:_SAMPLE_CHARACTERS]
    top = "\n".join(sample.split("\n", HEADER_WITHIN)[:HEADER_WITHIN])
    for separator in "\t,;|":
        if any(map(is_header, _read(top, separator, csv.QUOTE_MINIMAL, strict=False))):
            return separator
    tab, comma, semicolon = (_fit(sample, separator) for separator in "\t,;")
    if tab[0] >= _MOST_ROWS / (1 if max(comma, semicolon) == (1, 1) else 2):
        return "\t"
    if max(comma, semicolon)[0] >= _MOST_ROWS:
        if comma != semicolon:
            return "," if comma > semicolon else ";"
        if not re.search(r"(?<!\d),(?! )|,(?![\d ])", sample):  # only 0,5 and commas in prose
            return ";"
        if not re.search(r";(?! )", sample):
            return ","
        raise QuizzerError("Both commas and semicolons split every row. Choose with --separator.")
    outside_brackets = re.sub(r"\([^()\n]*\)|\$[^$\n]*\$", "", sample)
    if _fit(outside_brackets, "|")[0] >= _MOST_ROWS:
        return "|"
    raise QuizzerError(
        "No tab, comma or semicolon splits most rows into a front and a back. "
        "If something else does, name it with --separator."
    )


def _fit(sample: str, separator: str) -> tuple[float, float]:
    """The share of the rows that it splits, and of those that it splits into the usual number."""
    rows = _read(sample, separator, csv.QUOTE_MINIMAL, strict=False)
    widths = [len(row.cells) for row in rows if any(map(str.strip, row.cells))]
    while len(widths) > 1 and widths[0] == 1 and len(rows) - len(widths) < 10 and max(widths) > 1:
        if widths.count(1) > 3 + len(widths) // 5:
            break
        widths.pop(0)  # a title
    usual = Counter(width for width in widths if width > 1)
    if not usual:
        return 0, 0
    # A quote left inside a cell shows that the cells really end elsewhere.
    strays = sum(cell.endswith('"') and cell.count('"') % 2 for row in rows for cell in row.cells)
    return usual.total() / len(widths), (max(usual.values()) - strays) / len(widths)


def _quoted_rows(text: str, separator: str) -> list[Row]:
    try:
        return _read(text, separator, csv.QUOTE_MINIMAL, strict=True)
    except QuizzerError:
        if separator != "\t":
            raise
        # Quizlet and Google Sheets do not quote, so there a quotation mark is only text.
        return _read(text, separator, csv.QUOTE_NONE, strict=True)


def _read(text: str, separator: str, quoting: int, *, strict: bool) -> list[Row]:
    if separator in '"\r\n':
        raise QuizzerError("A quotation mark or a line break cannot separate cells.")
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=quoting,  # type: ignore[arg-type]
        strict=strict,
        skipinitialspace=separator != " ",
    )
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise QuizzerError(
                f"Line {line} has a quoted cell that is not closed properly ({error}). "
                'Close it, and write a quotation mark inside it as "".'
            ) from error
    return rows
