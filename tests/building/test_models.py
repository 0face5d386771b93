from dataclasses import asdict
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from building.demo import load_demo
from building.derived import Derived
from building.drawing import site_map
from building.levels import level_from_label
from building.loaders.directory import load_directory
from building.models import Place, Site, Space
from building.navigation import check_site, navigator_for
from building.revisions import Subject, current_revisions, raise_revision, site_changed
from building.routing.route import Reason, Route


@pytest.fixture
def site(db):
    return load_demo()


def raised_by(site, change):
    before = asdict(current_revisions(site.pk))
    change()
    return {
        name for name, value in asdict(current_revisions(site.pk)).items() if value != before[name]
    }


def test_the_demo_loads_once_and_has_no_problems(site):
    assert load_demo() == site
    report = check_site(site.pk)
    assert report.rooms == report.reachable == report.step_free
    assert not report.problems


def test_changes_raise_the_revisions_that_they_affect(site):
    cafe = site.places.get(number="103")
    assert raised_by(site, site.people.first().save) == {"names"}
    assert raised_by(site, cafe.hours.all().delete) == {"names"}
    assert raised_by(site, cafe.floor.doors.first().delete) == {"plan"}
    assert raised_by(site, lambda: site.closures.create(place=cafe)) == set()
    assert raised_by(site, cafe.floor.delete) == {"names", "plan"}


def test_saving_a_stale_site_keeps_newer_revisions(site):
    raise_revision(site.pk, Subject.GRAMMAR)
    assert raised_by(site, site.save) == {"names"}


def test_a_site_made_again_repeats_no_revision(site):
    pk, before = site.pk, current_revisions(site.pk)
    site.delete()
    assert current_revisions(Site.objects.create(pk=pk, name="Again").pk).plan != before.plan


def test_a_change_is_announced_once_committed(site, django_capture_on_commit_callbacks):
    heard = []

    def listen(site_id, **_):
        heard.append(site_id)

    site_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        site.closures.create(place=site.places.first())
        assert not heard
    assert heard == [site.pk]


def test_a_derived_value_is_rebuilt_only_for_another_revision():
    builds = iter(range(9))
    derived = Derived(lambda site_id: next(builds))
    assert [derived.get(1, revision) for revision in "aab"] == [0, 0, 1]


def test_what_is_unlisted_is_neither_in_the_directory_nor_on_the_map(site):
    office = site.places.get(number="301")
    office.listed = False
    office.save()
    directory = load_directory(site.pk)
    assert "Director's Office" not in f"{directory} {site_map(site.pk)}"
    assert next(person for person in directory.people if person.title == "Director").place is None


def test_a_closure_holds_from_the_next_request_and_ends_by_itself(site):
    now, lab = timezone.now(), site.places.get(name="Robotics Lab")
    kiosk, ends = site.kiosks.get().position, now + timedelta(hours=1)
    site.closures.create(connector=site.connectors.get(kind="lift"), starts=now, ends=ends)
    refusal = navigator_for(site.pk, now).route(kiosk, lab.pk, step_free=True)
    assert (refusal.reason, refusal.closed.until) == (Reason.CLOSED, ends)
    assert isinstance(navigator_for(site.pk, ends).route(kiosk, lab.pk, step_free=True), Route)


def test_a_place_given_another_floor_is_not_routed_to_its_old_room(site):
    lab = site.places.get(name="Robotics Lab")
    lab.floor = site.floors.get(label="3")
    lab.save()
    route = navigator_for(site.pk, timezone.now()).route(site.kiosks.get().position, lab.pk)
    assert route.reason == Reason.UNPLACED


def test_things_of_different_sites_cannot_be_tied_together(site):
    place = Place(site=Site.objects.create(name="Other"), name="Shop", floor=site.floors.first())
    with pytest.raises(ValidationError, match="another site"):
        place.full_clean()


@pytest.mark.parametrize("rings", ["x", [[[0, 0], [1, 1]]], [[[0, 0], [1, 1], [1, 0], [0, 1]]]])
def test_a_broken_outline_is_refused(site, rings):
    with pytest.raises(ValidationError, match="rings"):
        Space(floor=site.floors.first(), rings=rings).full_clean()


@pytest.mark.parametrize(
    ("label", "level"),
    [("2", 2), ("G", 0), ("B2", -2), ("-1", -1), ("Level 3", 3), ("Basement", -1), ("03", 3)],
)
def test_a_floors_level_comes_from_its_label(label, level):
    assert level_from_label(label) == level
