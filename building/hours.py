"""Weekly opening hours, kept as wall-clock times so that they follow clock changes."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAYS_AHEAD = 8


@dataclass(frozen=True)
class Period:
    """Monday is weekday 0. A period that closes no later than it opens ends the next day."""

    weekday: int
    opens: time
    closes: time


@dataclass(frozen=True)
class Hours:
    """The hours of one place. Every `datetime` given or returned is aware."""

    periods: tuple[Period, ...]
    time_zone: ZoneInfo

    def on(self, day: date) -> tuple[Period, ...]:
        """The periods that begin on a day, earliest first."""
        periods = (period for period in self.periods if period.weekday == day.weekday())
        return tuple(sorted(periods, key=lambda period: period.opens))

    def is_open(self, now: datetime) -> bool:
        return any(opens <= now < closes for opens, closes in self._spans_around(now))

    def next_change(self, now: datetime) -> datetime | None:
        """When it next opens or closes, in local time. None for a place that never closes."""
        moments = (moment for span in self._spans_around(now) for moment in span)
        change = next((moment for moment in moments if moment > now), None)
        if change is None or change - now > timedelta(days=7, hours=1):
            return None
        return change.astimezone(self.time_zone)

    def _spans_around(self, now: datetime) -> list[tuple[datetime, datetime]]:
        """Open spans from yesterday to over a week ahead, those that touch joined into one."""
        today = now.astimezone(self.time_zone).date()
        spans: list[tuple[datetime, datetime]] = []
        for day in (today + timedelta(days=offset) for offset in range(-1, DAYS_AHEAD + 1)):
            for period in self.on(day):
                last_day = day + timedelta(days=period.closes <= period.opens)
                opens, closes = self._at(day, period.opens), self._at(last_day, period.closes)
                if spans and opens <= spans[-1][1]:
                    opens, earlier_close = spans.pop()
                    closes = max(closes, earlier_close)
                spans.append((opens, closes))
        return spans

    def _at(self, day: date, clock: time) -> datetime:
        # In UTC, because Python compares two times of one zone by their wall clocks.
        return datetime.combine(day, clock, self.time_zone).astimezone(UTC)
