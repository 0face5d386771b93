from datetime import date, time

import pytest

from tests.kiosk.clinic import NOW, Visitor, build_clinic

TODAY = NOW.date()  # Wednesday 11 March.
CAFE = "is the cafe open"


@pytest.fixture
def say(db):
    return Visitor(build_clinic())


def test_a_holiday_closes_a_place_and_is_named(say):
    assert "open until 4:30 PM" in say(CAFE).reply
    say.site.holidays.create(name="Spring Break", first_day=TODAY, last_day=date(2026, 3, 31))
    assert "closed for Spring Break, and opens at 8 AM on Wednesday 1 April" in say(CAFE).reply
    assert "closed tomorrow for Spring Break" in say("is the cafe open tomorrow").reply


def test_a_yearly_holiday_may_span_the_new_year(say):
    days = {"first_day": date(2019, 12, 24), "last_day": date(2020, 3, 11)}
    say.site.holidays.create(name="Winter", yearly=True, **days)
    assert "closed for Winter, and opens at 8 AM tomorrow" in say(CAFE).reply


def test_the_sites_hours_only_shorten_and_a_places_own_replace(say):
    week = {"first_day": TODAY, "last_day": date(2026, 3, 15)}
    say.site.holidays.create(name="Short days", opens=time(6), closes=time(12), **week)
    assert "from 8 AM to 12 PM" in say("is the cafe open tomorrow").reply
    assert "closed on Saturday" in say("is the cafe open on saturday").reply
    cafe = say.site.places.get(number="104")
    say.site.holidays.create(name="Late", place=cafe, opens=time(9), closes=time(22), **week)
    assert "open until 10 PM" in say(CAFE).reply


def test_a_place_that_never_closes_ignores_the_sites_holidays(say):
    dispensary = say.site.places.get(number="E023")
    for weekday in range(7):
        dispensary.hours.create(weekday=weekday, opens=time(0), closes=time(0))
    say.site.holidays.create(name="Founders’ Day", first_day=TODAY)
    assert "always open" in say("is the dispensary open").reply
    say.site.holidays.create(name="Stocktaking", first_day=date(2026, 3, 13), place=dispensary)
    assert "open until 12 AM on Friday" in say("is the dispensary open").reply
