"""Dates, times and numbers. This module finds their words; libraries work out their values."""

import calendar
import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence

from dateutil import parser
from dateutil.relativedelta import relativedelta, weekday

from nlu.mention import Days, Mention, SlotType, Value
from nlu.slots.terms import Term
from nlu.text import Utterance

_WEEKDAYS = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_PART_OF_DAY = "morning|afternoon|evening|night"
_HALF_OF_DAY = rf"a ?m|p ?m|(?:in the|at|this) (?:{_PART_OF_DAY})"
_DAYS_FROM_TODAY = {"yesterday": -1, "tomorrow": 1, "day after tomorrow": 2}
_STEPS = {"last": -1, "next": 1}
_MINUTES = {"half": 30, "quarter": 15}
EARLIEST_HOUR = 7
"""An hour said with no "am" or "pm" is taken to be in the working day: "at three" is 15:00."""

Found = re.Match[str]


def _relative_day(found: Found, today: dt.date) -> Days:
    day = today + dt.timedelta(_DAYS_FROM_TODAY.get(found["day"] or "", 0))
    return Days(day, day)


def _weekday(found: Found, today: dt.date) -> Days:
    step = _STEPS.get(found["which"], 0)
    number = _WEEKDAYS.split("|").index(found["day"])
    day = today + relativedelta(days=step, weekday=weekday(number, step or 1))
    return Days(day, day)


def _period(found: Found, today: dt.date) -> Days:
    step = _STEPS.get(found["which"], 0)
    if found["period"] == "month":
        first = today + relativedelta(months=step, day=1)
        return Days(first, first + relativedelta(day=31))
    monday = today + relativedelta(weeks=step, weekday=weekday(calendar.MONDAY, -1))
    skipped = calendar.SATURDAY if found["period"] == "weekend" else 0
    return Days(monday + dt.timedelta(skipped), monday + dt.timedelta(calendar.SUNDAY))


def _days_ahead(found: Found, today: dt.date) -> Days:
    count = 1 if found["count"] == "a" else int(found["count"])
    day = today + dt.timedelta(count * (7 if found["unit"] == "week" else 1))
    return Days(day, day)


def _calendar_date(found: Found, today: dt.date) -> Days:
    """With no year or no month, the next such day."""
    text = found[0].removeprefix("the ")
    day = parser.parse(text, default=dt.datetime.combine(today, dt.time())).date()
    if day < today and not re.search(r"\d{4}", text):
        day += relativedelta(years=1) if re.search(_MONTHS, text) else relativedelta(months=1)
    return Days(day, day)


def _clock_time(found: Found, _today: dt.date) -> dt.time:
    parts = found.groupdict()
    hour, minute = int(parts["hour"]), int(parts.get("minute") or 0)
    half = (parts.get("half") or "").replace(" ", "")
    if half == "am" or half.endswith("morning"):
        hour %= 12
    elif hour < 12 and (half or (hour < EARLIEST_HOUR and parts["hour"][0] != "0")):
        hour += 12
    amount = parts.get("amount") or "0"
    offset = (_MINUTES.get(amount) or int(amount)) * (-1 if parts.get("side") == "to" else 1)
    moment = dt.datetime.combine(_today, dt.time(hour, minute)) + dt.timedelta(minutes=offset)
    return moment.time()


def _named_time(found: Found, _today: dt.date) -> dt.time:
    return dt.time(0 if found[0] == "midnight" else 12)


def _number(found: Found, _today: dt.date) -> int | float:
    return float(found[0]) if "." in found[0] else int(found[0])


_HOUR = r"(?P<hour>\d{1,2}?)[.]?(?P<minute>[0-5]\d)?"
_FORMS: Sequence[tuple[SlotType, str, Callable[[Found, dt.date], Value]]] = (
    (
        SlotType.DATE,
        (
            rf"(?:the )?(?P<day>day after tomorrow|today|tomorrow|yesterday)"
            rf"(?: (?:{_PART_OF_DAY}))?"
            rf"|tonight|this (?:{_PART_OF_DAY})"
        ),
        _relative_day,
    ),
    (
        SlotType.DATE,
        rf"(?:(?P<which>this|next|last|this coming) )?(?P<day>{_WEEKDAYS})(?: (?:{_PART_OF_DAY}))?",
        _weekday,
    ),
    (SlotType.DATE, r"(?P<which>this|next|last|the) (?P<period>weekend|week|month)", _period),
    (SlotType.DATE, r"in (?P<count>\d{1,3}|a) (?P<unit>day|week)", _days_ahead),
    (
        SlotType.DATE,
        (
            rf"(?:(?:the )?{_DAY} (?:of )?(?:{_MONTHS})|(?:{_MONTHS}) (?:the )?{_DAY})(?: \d{{4}})?"
            r"|\d{4}\.\d\d\.\d\d|(?<=on )the \d{1,2}(?:st|nd|rd|th)(?! floor| level)"
        ),
        _calendar_date,
    ),
    (SlotType.TIME, rf"{_HOUR}(?: oclock| o clock)? ?(?P<half>{_HALF_OF_DAY})", _clock_time),
    (SlotType.TIME, rf"{_HOUR}(?: oclock| o clock)?", _clock_time),
    (
        SlotType.TIME,
        (
            r"(?:a )?(?P<amount>half|quarter|\d{1,2}) (?P<side>past|to) (?P<hour>\d{1,2})"
            rf"(?: ?(?P<half>{_HALF_OF_DAY}))?"
        ),
        _clock_time,
    ),
    (SlotType.TIME, "noon|midday|midnight", _named_time),
    (SlotType.NUMBER, r"\d+(?:\.\d+)?", _number),
)
_PATTERNS = [(slot, re.compile(rf"(?<!\S)(?:{form})(?!\S)"), value) for slot, form, value in _FORMS]


def quantities(utterance: Utterance, terms: Sequence[Term], today: dt.date) -> Iterator[Mention]:
    """They may overlap: "three" is both a number and a time, until a rule says which."""
    text = " ".join(term.key for term in terms)
    for slot, pattern, value_of in _PATTERNS:
        for found in pattern.finditer(text):
            try:
                value = value_of(found, today)
            except (ValueError, OverflowError):  # The 31st of February, or 25 o'clock.
                continue
            start = terms[text.count(" ", 0, found.start())].start
            end = terms[text.count(" ", 0, found.end())].end
            is_bare = slot is SlotType.TIME and found[0].isdigit()
            words = utterance.written(start, end)
            yield Mention(slot, start, end, words, value, 0.5 if is_bare else 1.0)
