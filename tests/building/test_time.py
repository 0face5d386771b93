"""Opening hours and closures, around the nights on which the clocks change."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from building.hours import Hours, Period
from building.routing.conditions import Closure, Conditions, Thing

BERLIN = ZoneInfo("Europe/Berlin")
LIFT = (Thing.CONNECTOR, 1)
SATURDAY = 5


def local(month, day, hour, minute=0, fold=0):
    return datetime(2030, month, day, hour, minute, tzinfo=BERLIN, fold=fold)


def test_hours_run_past_midnight():
    hours = Hours((Period(SATURDAY, time(20), time(2)),), BERLIN)
    assert [hours.is_open(local(5, 5, hour)) for hour in (1, 2)] == [True, False]
    assert hours.next_change(local(5, 4, 21)) == local(5, 5, 2)
    assert hours.next_change(local(5, 5, 2)) == local(5, 11, 20)


def test_hours_follow_the_wall_clock_when_it_changes():
    hours = Hours((Period(SATURDAY, time(22), time(6)),), BERLIN)
    closes = hours.next_change(local(3, 30, 23))
    assert closes.astimezone(UTC) == datetime(2030, 3, 31, 4, tzinfo=UTC)


def test_a_place_that_never_closes_has_no_next_change():
    hours = Hours(tuple(Period(day, time(0), time(0)) for day in range(7)), BERLIN)
    assert hours.is_open(local(5, 5, 3))
    assert hours.next_change(local(5, 5, 3)) is None


def test_a_closure_ends_by_itself_in_the_hour_that_comes_twice():
    closures = [Closure(LIFT, local(10, 26, 12), local(10, 27, 2, 30))]
    assert LIFT in Conditions.at(local(10, 27, 2, 15), closures).closed
    assert LIFT not in Conditions.at(local(10, 27, 2, 15, fold=1), closures).closed


def test_closures_that_follow_on_count_as_one():
    noon, hour = local(5, 6, 12), timedelta(hours=1)
    closures = [Closure(LIFT, noon + hour * n, noon + hour * (n + 1)) for n in (0, 1, 3)]
    assert Conditions.at(noon, closures).closed[LIFT].until == noon + 2 * hour
    assert not Conditions.at(noon - hour, closures).closed
