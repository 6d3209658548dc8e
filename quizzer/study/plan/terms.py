"""The time that the plan has to share out, and the mocks that take some of it."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

_LONGEST_MOCK, _SHORTEST_MOCK = 30, 10
_MOCKS_NEAR_THE_DATE = (2, 7, 12)  # days before the interview
_DAYS_BETWEEN_MOCKS = 2  # at least


@dataclass(frozen=True)
class Terms:
    today: date
    interview: date
    minutes: int
    seconds_spent_today: float = 0.0
    last_mock: date = date.min
    missed_mock: date | None = None  # the day of one that is to be made up

    @cached_property
    def days(self) -> list[date]:
        """They run up to the eve of the interview, or are the day itself once it has come."""
        count = max(1, (self.interview - self.today).days)
        return [self.today + timedelta(days=ahead) for ahead in range(count)]

    @cached_property
    def mocks(self) -> dict[date, int]:
        """Gives their minutes by day. A mock that cannot be sat on its own day moves on."""
        minutes = min(_LONGEST_MOCK, self.minutes * 2 // 3 // 5 * 5)
        if minutes < _SHORTEST_MOCK or self.today == self.interview:
            return {}
        mocks, last, owed = {}, self.last_mock, self.missed_mock
        for day in self.days:
            is_last_chance = day == self.days[-1] and (day - last).days > 5
            if is_mock_day(day, self.interview) or is_last_chance:
                owed = day
            is_owed = owed and (owed - last).days >= _DAYS_BETWEEN_MOCKS
            if is_owed and self._unspent(day) >= minutes * 60:
                mocks[day], last = minutes, day
        return mocks

    def room(self, day: date) -> float:
        """Returns the seconds that there are for cards and lessons."""
        return max(0, self._unspent(day) - self.mocks.get(day, 0) * 60)

    def _unspent(self, day: date) -> float:
        return self.minutes * 60 - (self.seconds_spent_today if day == self.today else 0)


def is_mock_day(day: date, interview: date) -> bool:
    """Mocks are five days apart in the last fortnight, and a week apart before that."""
    ahead, earliest = (interview - day).days, max(_MOCKS_NEAR_THE_DATE)
    return ahead in _MOCKS_NEAR_THE_DATE or (ahead > earliest and (ahead - earliest) % 7 == 0)
