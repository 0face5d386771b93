import random

import pytest

from building.importers.files import read_building
from building.importing import import_building
from building.models import Site
from building.navigation import atlas_for, check_site
from building.plan import Direction, SpaceKind, Via
from building.routing.navigator import Navigator
from building.routing.route import Route
from tests.building.sketch import Judge, rides

DRESDEN = ("osm-dresden-apb/APBorig.osm", None)
DRESDEN_GEOJSON = ("osm-dresden-apb/apb.geojson", None)
POLYTECHNIC = ("imdf-polytech/IMDFData.zip", "Main academic building")
BERLIN = ("osm-berlin-hbf/berlin_hbf.osm", None)


@pytest.fixture
def imported(shared, db):
    def load(source, site=None):
        file, building = source
        site = site or Site.objects.create(name=file)
        return site, import_building(site, shared / "buildings" / file, building=building)

    return load


@pytest.mark.parametrize("source", [DRESDEN, DRESDEN_GEOJSON])
def test_dresden_is_reachable(imported, source):
    report = check_site(imported(source)[0].pk)
    assert (report.floors, report.rooms) == (4, 392)
    assert report.reachable >= 385


def test_the_polytechnics_unrestricted_rooms_are_reachable(imported):
    site, _ = imported(POLYTECHNIC)
    spaces = atlas_for(site.pk).spaces.values()
    rooms = {space.id for space in spaces if space.kind == SpaceKind.ROOM and not space.restricted}
    assert len(rooms) == 197
    assert len(rooms & {problem.space_id for problem in check_site(site.pk).problems}) <= 2


def test_berlin_lists_every_room_that_it_cannot_reach(imported):
    site, _ = imported(BERLIN)
    report = check_site(site.pk)
    listed = {problem.space_id for problem in report.problems} - {None}
    assert len(listed) >= report.rooms - report.reachable > 0
    assert site.connectors.filter(kind=Via.ESCALATOR, direction=Direction.UP).exists()


def test_only_buildings_with_an_interior_are_read(shared):
    survey = read_building(shared / "buildings" / POLYTECHNIC[0])
    assert sorted(len(draft.floors) for draft in survey.drafts) == [3, 5]


def test_another_export_of_a_building_adds_nothing(imported):
    site, _ = imported(DRESDEN)
    _, again = imported(DRESDEN_GEOJSON, site)
    assert (again.added, again.removed, again.kept) == (0, 0, 0)


@pytest.mark.parametrize("source", [DRESDEN, POLYTECHNIC, BERLIN])
def test_no_route_crosses_a_wall_or_takes_stairs_when_step_free(imported, source):
    atlas = atlas_for(imported(source)[0].pk)
    navigator, judge, chance = Navigator(atlas), Judge(atlas.plan), random.Random(5)
    found = 0
    for attempt in range(120):
        start, end = chance.sample(atlas.plan.places, 2)
        step_free = attempt % 2 == 0
        route = navigator.route(start.id, end.id, step_free)
        if isinstance(route, Route):
            found += 1
            judge.check(route)
            assert not (step_free and {Via.STAIRS, Via.ESCALATOR} & set(rides(route)))
    assert found > 60
