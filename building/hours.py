"""Weekly opening hours and holidays, kept as wall-clock times to follow clock changes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAYS_IN_WEEK = 7
LONGEST_HOLIDAY_DAYS = 366
MINUTES_IN_DAY = 24 * 60


@dataclass(frozen=True)
class Period:
    """Monday is weekday 0. A period that closes no later than it opens ends the next day."""

    weekday: int
    opens: time
    closes: time

    def within(self, other: "Period") -> "Period | None":
        """The part that two periods of one day have in common."""
        opens = max(self.opens, other.opens)
        first_to_end = min(self, other, key=lambda period: period.last_minute)
        if first_to_end.last_minute <= _minutes(opens):
            return None
        return replace(first_to_end, opens=opens)

    @property
    def last_minute(self) -> int:
        return _minutes(self.closes) + MINUTES_IN_DAY * (self.closes <= self.opens)


@dataclass(frozen=True)
class SpecialDays:
    """A holiday: closed, or open at `times`. One for the whole site can only shorten hours."""

    name: str
    first: date
    last: date
    yearly: bool = False
    times: tuple[time, time] | None = None
    site_wide: bool = False

    def covers(self, day: date) -> bool:
        if not self.yearly:
            return self.first <= day <= self.last
        first, last, asked = ((one.month, one.day) for one in (self.first, self.last, day))
        if self.first.year == self.last.year:
            return first <= asked <= last
        return asked >= first or asked <= last

    def periods(self, day: date, usual: list[Period]) -> list[Period]:
        if self.times is None:
            return []
        special = Period(day.weekday(), *self.times)
        if not self.site_wide:
            return [special]
        return [shared for period in usual if (shared := period.within(special))]


@dataclass(frozen=True)
class Hours:
    """The hours of one place. Every `datetime` given or returned is aware.

    Where holidays overlap, the first in `holidays` holds.
    """

    periods: tuple[Period, ...]
    time_zone: ZoneInfo
    holidays: tuple[SpecialDays, ...] = ()

    def on(self, day: date) -> tuple[Period, ...]:
        """The periods that begin on a day, earliest first."""
        periods = [period for period in self.periods if period.weekday == day.weekday()]
        if holiday := self.holiday_on(day):
            periods = holiday.periods(day, periods)
        return tuple(sorted(periods, key=lambda period: period.opens))

    def holiday_on(self, day: date) -> SpecialDays | None:
        return next((holiday for holiday in self.holidays if holiday.covers(day)), None)

    def is_open(self, now: datetime) -> bool:
        return any(opens <= now < closes for opens, closes in self._spans(now, days_ahead=0))

    def next_change(self, now: datetime) -> datetime | None:
        """When it next opens or closes, in local time. None if no change is in sight."""
        days_ahead = DAYS_IN_WEEK + 1 + (LONGEST_HOLIDAY_DAYS if self.holidays else 0)
        open_until = None
        for opens, closes in self._spans(now, days_ahead):
            if opens > (open_until or now):
                return (open_until or opens).astimezone(self.time_zone)
            if closes > (open_until or now):
                open_until = closes
        if open_until is None or open_until - now > timedelta(days=days_ahead - 1, hours=1):
            return None
        return open_until.astimezone(self.time_zone)

    @property
    def never_closes(self) -> bool:
        """In an ordinary week."""
        any_time = datetime(2001, 1, 1, tzinfo=UTC)
        usual = replace(self, holidays=())
        return usual.is_open(any_time) and usual.next_change(any_time) is None

    def _spans(self, now: datetime, days_ahead: int) -> Iterator[tuple[datetime, datetime]]:
        """When it opens and closes, from yesterday on."""
        today = now.astimezone(self.time_zone).date()
        for day in (today + timedelta(days=offset) for offset in range(-1, days_ahead + 1)):
            for period in self.on(day):
                last_day = day + timedelta(days=period.closes <= period.opens)
                yield self._at(day, period.opens), self._at(last_day, period.closes)

    def _at(self, day: date, clock: time) -> datetime:
        # In UTC, because Python compares two times of one zone by their wall clocks.
        return datetime.combine(day, clock, self.time_zone).astimezone(UTC)


def _minutes(clock: time) -> int:
    return clock.hour * 60 + clock.minute
