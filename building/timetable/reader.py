"""iCalendar in, the coming public events out. Free of Django, to run in a process of its own."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import recurring_ical_events
from icalendar import Calendar, Component

from building.timetable import limits
from building.timetable.errors import CalendarError
from building.timetable.public import OUTLOOK_ALL_DAY, public_part, text_of

LONGEST_TITLE = 200
LENGTH_WITH_NO_END = timedelta(hours=1)
TOO_OFTEN = {"SECONDLY", "MINUTELY"}
# The libraries report a malformed value with whichever of these it happens to cause.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


@dataclass(frozen=True)
class Occurrence:
    title: str
    location: str
    starts: datetime
    ends: datetime


@dataclass(frozen=True)
class Reading:
    occurrences: tuple[Occurrence, ...]
    left_out: tuple[str, ...]
    public_copy: str


def read_calendar(content: bytes, zone: ZoneInfo, today: date) -> Reading:
    """`zone` is for all-day events, and for times that name no zone."""
    try:
        calendar = public_part(_parse(content))
        public_copy = calendar.to_ical().decode()
    except MALFORMED:  # The library's message would quote a line, which may be private.
        raise CalendarError("The calendar is damaged. Export it again.") from None
    first = datetime.combine(today, time.min, zone)
    found: dict[Occurrence, None] = {}
    left_out = []
    for series in _each_series(calendar):
        title = text_of(series.subcomponents[0], "SUMMARY")[:LONGEST_TITLE]
        try:
            found |= dict.fromkeys(_occurrences(series, first, zone))
        except CalendarError as error:
            left_out.append(f"“{title}” is left out: {error}.")
        except MALFORMED:
            left_out.append(f"“{title}” is left out: its dates cannot be read.")
        if len(found) > limits.EVENTS:
            raise CalendarError(
                f"The calendar has over {limits.EVENTS:,} events in the next"
                f" {limits.DAYS_AHEAD} days. Publish one with only those for visitors."
            )
    in_order = sorted(found, key=lambda one: (one.starts, one.title))
    return Reading(tuple(in_order), tuple(left_out), public_copy)


def _parse(content: bytes) -> list[Calendar]:
    if content.startswith(b"PK"):
        raise CalendarError("This is a ZIP file. Unpack it, and choose the .ics file inside.")
    # Unfolded before it is decoded, since some servers fold in the middle of a character.
    content = re.sub(rb"\r?\n[ \t]", b"", content)
    try:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read().strip()
    except UnicodeDecodeError:
        raise CalendarError("The calendar is not UTF-8 text. Export it again as .ics.") from None
    if not text:
        raise CalendarError("The calendar is empty.")
    if not text.upper().startswith("BEGIN:VCALENDAR"):
        raise CalendarError(
            "This is not an iCalendar file. Use the .ics file or link, not the calendar’s web page."
        )
    if "END:VCALENDAR" not in text[-100:].upper():
        raise CalendarError("The calendar is cut short. Export it again.")
    lines = "\r\n".join(line.rstrip() for line in text.split("\n"))
    return Calendar.from_ical(lines.encode(), multiple=True)


def _each_series(calendar: Calendar) -> Iterator[Calendar]:
    """Each event with its exceptions, so that a broken one spoils no other."""
    by_uid = defaultdict(list)
    for event in calendar.walk("VEVENT"):
        by_uid[str(event["UID"])].append(event)
    for events in by_uid.values():
        series = Calendar(calendar)
        series.subcomponents = sorted(events, key=lambda event: "RECURRENCE-ID" in event)
        yield series


def _occurrences(series: Calendar, first: datetime, zone: ZoneInfo) -> Iterator[Occurrence]:
    for event in series.subcomponents:
        _check(event)
    last = first + timedelta(days=limits.DAYS_AHEAD)
    for event in recurring_ical_events.of(series).between(first, last):
        if title := text_of(event, "SUMMARY"):
            all_day = text_of(event, OUTLOOK_ALL_DAY).upper() == "TRUE"
            starts, ends = (
                _moment(event[name].dt, zone, all_day=all_day) for name in ("DTSTART", "DTEND")
            )
            ends = ends if ends > starts else starts + LENGTH_WITH_NO_END
            yield Occurrence(title[:LONGEST_TITLE], text_of(event, "LOCATION"), starts, ends)


def _check(event: Component) -> None:
    rules = event.get("RRULE", [])
    for rule in rules if isinstance(rules, list) else [rules]:
        if TOO_OFTEN.intersection(rule["FREQ"]) or len(rule.get("BYSECOND", ())) > 1:
            raise CalendarError("it repeats more often than hourly")
    start: Any = event["DTSTART"]
    if isinstance(start.dt, datetime) and not start.dt.tzinfo and "TZID" in start.params:
        raise CalendarError(f"its time zone, {start.params['TZID']}, is unknown")


def _moment(when: date, zone: ZoneInfo, *, all_day: bool) -> datetime:
    if all_day or not isinstance(when, datetime):
        when = datetime.combine(when, time.min)
    return when.replace(tzinfo=when.tzinfo or zone).astimezone(UTC)
