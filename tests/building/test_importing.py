import pytest

from building.importing import import_building
from building.models import Door, Site, Space
from building.navigation import check_site
from tests.building.maps import CORRIDOR, LAB, OFFICE, OFFICE_DOOR, WING, feature, geojson


@pytest.fixture
def site(db):
    return Site.objects.create(name="Campus")


def load(site, *features):
    return import_building(site, geojson(*features))


def retagged(original, **tags):
    return {**original, "properties": {**original["properties"], **tags}}


def test_importing_again_changes_nothing(site):
    load(site, *WING)
    again = load(site, *WING)
    assert (again.added, again.changed, again.removed, again.kept) == (0, 0, 0, 0)


def test_corrections_are_kept_while_the_rest_follows_the_file(site):
    load(site, *WING)
    site.places.filter(number="1").update(name="Admissions", aliases="Intake")
    report = load(site, CORRIDOR, retagged(OFFICE, name="Records", ref="1a"), *WING[2:])
    place = site.places.get(number="1a")
    assert (place.name, place.aliases, report.kept) == ("Admissions", "Intake", 1)


def test_what_staff_deleted_or_added_stays_so(site):
    load(site, CORRIDOR, OFFICE, OFFICE_DOOR, LAB)
    Door.objects.get(inferred=True).delete()
    site.floors.get().doors.create(name="Ours", x=1, y=1)
    load(site, CORRIDOR, OFFICE, OFFICE_DOOR, LAB)
    assert sorted(Door.objects.values_list("name", flat=True)) == ["Door of 1 Registry", "Ours"]


def test_a_room_that_left_the_file_goes_unless_somebody_is_in_it(site):
    load(site, *WING)
    site.people.create(name="Ada", place=site.places.get(number="1"))
    load(site, CORRIDOR, feature("other", (10, 3, 15, 8), indoor="room", level="0"))
    assert list(site.places.values_list("number", "space")) == [("1", None)]
    assert Space.objects.count() == 2


def test_new_ids_keep_the_places_and_their_corrections(site):
    load(site, *WING)
    site.places.filter(number="1").update(aliases="Intake")
    load(site, *({**each, "id": f"new {each['id']}"} for each in WING))
    assert list(site.places.exclude(space=None).values_list("aliases", flat=True)) == ["Intake", ""]
    assert (site.places.count(), Space.objects.count()) == (2, 3)


def test_a_room_list_gains_positions_and_no_duplicates(site):
    floor = site.floors.create(label="0")
    listed = site.places.create(number="1", name="Front Office", floor=floor)
    load(site, *WING)
    load(site, *WING)
    listed.refresh_from_db()
    assert (listed.name, listed.space.floor, site.places.count()) == ("Front Office", floor, 2)


def test_a_second_building_leaves_the_first_alone(site):
    load(site, *WING)
    load(site, feature("office", (100, 0, 110, 8), indoor="room", level="0", ref="1"))
    assert site.places.filter(number="1").count() == 2
    assert site.floors.count() == 2


def test_deleting_the_floors_starts_afresh(site):
    load(site, *WING)
    site.floors.all().delete()
    load(site, *WING)
    assert (check_site(site.pk).reachable, site.places.count()) == (2, 2)
