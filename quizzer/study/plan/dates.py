"""Reads the date of an interview, typed in full or as a time from today."""

import re
from calendar import monthrange
from datetime import date, timedelta

from quizzer.errors import QuizzerError
from quizzer.study.agenda import MOST_DAYS

_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a": 1, "next": 1} | {word: n for n, word in enumerate(_WORDS.split(), start=1)}
_NAMED_DAYS = {"today": 0, "tomorrow": 1}
_DAYS_IN = {"d": 1, "w": 7, "f": 14}
_MONTHS_IN = {"m": 1, "y": 12}
_AMOUNT = re.compile(
    rf"(\d{{1,4}}|(?:{'|'.join(_COUNTS)})\b) ?"
    r"(days?|d|weeks?|wks?|w|fortnights?|months?|mos?|m|years?|y)\b"
)
_SPAN = re.compile(
    rf"(?:in |\+)?{_AMOUNT.pattern}(?:,? (?:and )?{_AMOUNT.pattern})?"
    r"(?: from now| from today| away|['’]? time)?\.?"
)


def read_date(typed: str, today: date) -> date:
    text = " ".join(typed.casefold().split())
    try:
        when = _from_today(text, today) or _in_full(text)
    except (ValueError, OverflowError):
        raise QuizzerError(
            f"Cannot read {typed[:40]!r} as a date. Write year, month and day, such as "
            f"{today + timedelta(weeks=2)}, or a time from today, such as 3 weeks or 10 days."
        ) from None
    if when < today:
        raise QuizzerError(f"{when} is in the past. Give a date from {today} on.")
    if (when - today).days > MOST_DAYS:
        raise QuizzerError(f"{when} is over a year away. The daily review will serve until then.")
    return when


def _in_full(text: str) -> date:
    year, month, day = re.split(r"[-/.]", text)
    return date(int(year) if len(year) == 4 else 0, int(month), int(day))


def _from_today(text: str, today: date) -> date | None:
    if text in _NAMED_DAYS:
        return today + timedelta(days=_NAMED_DAYS[text])
    if not _SPAN.fullmatch(text):
        return None
    when = today
    for written, unit in _AMOUNT.findall(text):
        count = _COUNTS.get(written) or int(written)
        if unit[0] in _DAYS_IN:
            when += timedelta(days=count * _DAYS_IN[unit[0]])
        else:
            when = _months_after(when, count * _MONTHS_IN[unit[0]])
    return when


def _months_after(day: date, months: int) -> date:
    """A month after 31 January is the last day of February."""
    year, months_gone = divmod(day.year * 12 + day.month - 1 + months, 12)
    month = months_gone + 1
    return date(year, month, min(day.day, monthrange(year, month)[1]))
