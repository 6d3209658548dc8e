"""The study day, which turns in the small hours rather than at midnight."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta

Clock = Callable[[], datetime]
DayOf = Callable[[int], date]  # from microseconds since 1970


def local_now() -> datetime:
    return datetime.now().astimezone()


def study_day(now: datetime, starts_at: time) -> date:
    """Goes by the wall clock alone, so a night of 23 or 25 hours needs no care."""
    return now.date() - timedelta(days=now.time() < starts_at)
