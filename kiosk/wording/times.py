"""Times and days as a visitor would say them."""

import datetime as dt

from django.utils.formats import date_format, time_format
from django.utils.translation import gettext as _

from building.directory import EventEntry

DAYS_KNOWN_BY_NAME = 6


def clock(time: dt.time) -> str:
    """ "5 PM" rather than "5 p.m.", whose dots would end a spoken sentence."""
    return time_format(time, _("g:i A") if time.minute else _("g A"))


def day(date: dt.date, today: dt.date) -> str:
    days_ahead = (date - today).days
    if days_ahead in (0, 1):
        return _("tomorrow") if days_ahead else _("today")
    pattern = "l" if 0 < days_ahead <= DAYS_KNOWN_BY_NAME else _("l j F")
    return _("on %(day)s") % {"day": date_format(date, pattern)}


def moment(instant: dt.datetime, now: dt.datetime) -> str:
    """ "5 PM", or "9 AM tomorrow"."""
    local = instant.astimezone(now.tzinfo)
    parts = {"time": clock(local.time()), "day": day(local.date(), now.date())}
    return parts["time"] if local.date() == now.date() else _("%(time)s %(day)s") % parts


def when(event: EventEntry, now: dt.datetime) -> str:
    """ "at 5 PM tomorrow", or just "tomorrow" for an event that lasts all day."""
    if event.all_day:
        return day(max(event.starts.date(), now.date()), now.date())
    return _("at %(time)s") % {"time": moment(event.starts, now)}
