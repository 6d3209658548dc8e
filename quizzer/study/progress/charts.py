"""The report's charts as data, for a screen or a pipe to show in its own way."""

from dataclasses import dataclass
from datetime import date

from quizzer.study.leeches import Leech
from quizzer.study.progress.mistakes import Explanation


@dataclass(frozen=True)
class Calendar:
    today: date
    answers: dict[date, int]


@dataclass(frozen=True)
class Column:
    label: str
    value: float
    text: str  # the value as shown
    basis: str = ""  # what it rests on


@dataclass(frozen=True)
class Trend:
    """The values run from 0 to 1, oldest first. If room is short, the oldest are left off."""

    columns: list[Column]


@dataclass(frozen=True)
class Forecast:
    """The values are numbers of cards per day, starting today."""

    cards: dict[date, int]


@dataclass(frozen=True)
class Meter:
    label: str
    value: float
    text: str


@dataclass(frozen=True)
class Meters:
    """The values are either shares from 0 to 1, or times as multiples of par."""

    rows: list[Meter]
    heading: str  # of the texts
    against_par: bool = False


@dataclass(frozen=True)
class Mistakes:
    explained: list[Explanation]


@dataclass(frozen=True)
class Leeches:
    cards: list[Leech]


Chart = Calendar | Trend | Forecast | Meters | Mistakes | Leeches


@dataclass(frozen=True)
class Section:
    """With nothing to chart yet, the summary says how to get something."""

    title: str
    summary: str
    chart: Chart | None = None


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"
