"""Opening hours in words."""

import datetime as dt

from django.utils.translation import gettext as _

from building.directory import PlaceEntry
from building.hours import Hours
from kiosk.wording import times
from kiosk.wording.places import joined, name_of
from nlu.mention import Days

MOST_DAYS_TOLD = 7


def opening(place: PlaceEntry, days: Days | None, now: dt.datetime) -> str:
    name, hours = name_of(place), place.hours
    if hours is None:
        return _("I have no opening hours for %(place)s.") % {"place": name}
    if days is None or days.first == days.last == now.date():
        return _at_present(name, hours, now)
    count = min((days.last - days.first).days + 1, MOST_DAYS_TOLD)
    dates = (days.first + dt.timedelta(offset) for offset in range(count))
    return " ".join(_on_day(name, hours, date, now.date()) for date in dates)


def warning(place: PlaceEntry, now: dt.datetime) -> str:
    """Nothing for a place that is open."""
    if place.hours is None or place.hours.is_open(now):
        return ""
    return _at_present(_("It"), place.hours, now)


def _at_present(name: str, hours: Hours, now: dt.datetime) -> str:
    change = hours.next_change(now)
    parts = {"place": name, "time": times.moment(change, now) if change else ""}
    if hours.is_open(now):
        if change is None:
            return _("%(place)s is always open.") % parts
        return _("%(place)s is open until %(time)s.") % parts
    if change is None:
        return _("%(place)s is closed until further notice.") % parts
    today = now.astimezone(hours.time_zone).date()
    if (holiday := hours.holiday_on(today)) and not hours.on(today):
        parts["holiday"] = holiday.name
        return _("%(place)s is closed for %(holiday)s, and opens at %(time)s.") % parts
    return _("%(place)s is closed now, and opens at %(time)s.") % parts


def _on_day(name: str, hours: Hours, date: dt.date, today: dt.date) -> str:
    periods = [
        _("all day")
        if period.opens == period.closes
        else _("from %(opens)s to %(closes)s")
        % {"opens": times.clock(period.opens), "closes": times.clock(period.closes)}
        for period in hours.on(date)
    ]
    parts = {"place": name, "day": times.day(date, today), "periods": joined(periods, _("and"))}
    if not periods and (holiday := hours.holiday_on(date)):
        return _("%(place)s is closed %(day)s for %(holiday)s.") % {
            **parts,
            "holiday": holiday.name,
        }
    if not periods:
        return _("%(place)s is closed %(day)s.") % parts
    return _("%(place)s is open %(day)s %(periods)s.") % parts
